import { Group, Vector3 } from "three";
import type { Chunk } from "../data/chunks";
import type { WindScene } from "../data/types";
import { strokes } from "../scene/lines";
import { Specks } from "../scene/specks";
import { amountRamp, palette } from "../widgets/colors";

/** The paths that specks of air take, coloured by speed, and the specks on them. */
export class Paths extends Group {
  private readonly points: Float64Array;
  private readonly specks: Specks;
  private readonly paths: WindScene["paths"];

  constructor(chunk: Chunk<WindScene>) {
    super();
    const { paths, fastest } = chunk.json;
    this.paths = paths;
    this.points = chunk.numbers(paths.points);
    const speeds = chunk.numbers(paths.speeds);
    const pairs: number[] = [];
    const colors: number[] = [];
    let first = 0;
    for (const length of paths.lengths) {
      for (let i = first; i < first + length - 1; ++i) {
        pairs.push(...this.points.subarray(3 * i, 3 * i + 6));
        for (const end of [i, i + 1]) amountRamp.write(speeds[end] / fastest, colors, colors.length);
      }
      first += length;
    }
    this.specks = new Specks(paths.lengths.length, palette.white, 5);
    this.add(strokes(pairs, colors, 1.6), this.specks);
  }

  /** `share` runs from 0 to 1 over the scene's time. A speck whose path has ended waits there. */
  showAt(share: number): void {
    let first = 0;
    for (const [path, length] of this.paths.lengths.entries()) {
      const place = Math.min(share * this.paths.steps, length - 1);
      const [before, after] = [Math.floor(place), Math.ceil(place)].map((i) =>
        new Vector3().fromArray(this.points, 3 * (first + i)),
      );
      this.specks.move(path, before.lerp(after, place % 1));
      first += length;
    }
  }
}
