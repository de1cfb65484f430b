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
    const { paths, fastest, low, high } = chunk.json;
    this.paths = paths;
    this.points = chunk.numbers(paths.points);
    const speeds = chunk.numbers(paths.speeds);
    const pairs: number[] = [];
    const colors: number[] = [];
    const tolerance = new Vector3(...high).distanceTo(new Vector3(...low)) / 2000;
    let first = 0;
    for (const length of paths.lengths) {
      for (let from = first, to = first + 1; to < first + length; ++to) {
        if (to + 1 < first + length && this.isStraight(from, to + 1, tolerance)) continue;
        for (const end of [from, to]) {
          pairs.push(...this.point(end).toArray());
          amountRamp.write(speeds[end] / fastest, colors, colors.length);
        }
        from = to;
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
      this.specks.move(
        path,
        this.point(first + Math.floor(place)).lerp(this.point(first + Math.ceil(place)), place % 1),
      );
      first += length;
    }
  }

  private point(index: number): Vector3 {
    return new Vector3().fromArray(this.points, 3 * index);
  }

  /** One stroke can stand for all the steps between two points. */
  private isStraight(from: number, to: number, tolerance: number): boolean {
    const middle = (from + to) >> 1;
    const onStroke = this.point(from).lerp(this.point(to), (middle - from) / (to - from));
    return to - from <= 32 && onStroke.distanceTo(this.point(middle)) < tolerance;
  }
}
