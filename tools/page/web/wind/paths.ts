import { type Box3, Group, Vector3 } from "three";
import type { Chunk } from "../data/chunks";
import type { Winds } from "../data/types";
import { speedsOf, type WindSource } from "../live/wind";
import { strokes } from "../scene/lines";
import { Specks } from "../scene/specks";
import { amountRamp, palette } from "../widgets/colors";
import { boxOf, endOf, type Peak, pointsIn } from "./survey";

const steps = 200;

/** The classical Runge-Kutta method. */
function advance(source: WindSource, points: Float64Array, time: number, h: number): Float64Array {
  const windAt = (winds: Float64Array, share: number) =>
    source.sample(
      points.map((value, i) => value + winds[i] * h * share),
      time + h * share,
    );
  const a = source.sample(points, time);
  const b = windAt(a, 0.5);
  const c = windAt(b, 0.5);
  const d = windAt(c, 1);
  return points.map((value, i) => value + ((a[i] + 2 * (b[i] + c[i]) + d[i]) * h) / 6);
}

/** The paths that specks of air take from within one volume at its birth, coloured by speed, and the specks on them. */
export class Paths extends Group {
  private readonly paths: { point: Vector3; speed: number }[][];
  private readonly specks: Specks;
  private readonly birth: number;
  private readonly end: number;
  private readonly step: number;

  /** A path ends where it leaves `bounds`. `fastest` is the top of the colours' scale. */
  constructor(
    source: WindSource,
    chunk: Chunk<Winds>,
    { volume, speed }: Peak,
    count: number,
    bounds: Box3,
    fastest: number,
  ) {
    super();
    const size = boxOf(volume).getSize(new Vector3());
    this.birth = volume.birth;
    this.end = endOf(volume);
    const crossing = Math.max(size.x, size.y, size.z) / speed;
    this.step = Math.min(Math.max(volume.period, crossing), this.end - this.birth) / steps;
    const seeds = pointsIn(volume, chunk, 20 * count).flatMap((point) => point.toArray());
    const blowing = [...speedsOf(source.sample(seeds, this.birth))].flatMap((own, i) => (own > speed / 8 ? [i] : []));
    let points: Float64Array = Float64Array.from(blowing.slice(0, count).flatMap((i) => seeds.slice(3 * i, 3 * i + 3)));
    this.paths = blowing.slice(0, count).map(() => []);
    for (let step = 0; step <= steps; ++step) {
      const time = this.birth + step * this.step;
      const speeds = speedsOf(source.sample(points, time));
      for (const [i, path] of this.paths.entries()) {
        const last = path.at(-1);
        if (last && (path.length < step || last.speed < speed / 50 || !bounds.containsPoint(last.point))) continue;
        path.push({ point: new Vector3().fromArray(points, 3 * i), speed: speeds[i] });
      }
      for (const half of [0, 0.5]) points = advance(source, points, time + half * this.step, this.step / 2);
    }

    const pairs: number[] = [];
    const colors: number[] = [];
    for (const path of this.paths) {
      for (let from = 0, to = 1; to < path.length; ++to) {
        if (to + 1 < path.length && isStraight(path, from, to + 1, size.length() / 2000)) continue;
        for (const end of [path[from], path[to]]) {
          pairs.push(...end.point.toArray());
          amountRamp.write(end.speed / fastest, colors, colors.length);
        }
        from = to;
      }
    }
    this.specks = new Specks(this.paths.length, palette.white, 5);
    this.add(strokes(pairs, colors, 1.6), this.specks);
  }

  /** A speck whose path has ended starts again. */
  showAt(time: number): void {
    this.visible = time >= this.birth && time <= this.end;
    for (const [i, path] of this.visible ? this.paths.entries() : []) {
      const place = ((time - this.birth) / this.step) % (path.length - 1) || 0;
      this.specks.move(i, path[Math.floor(place)].point.clone().lerp(path[Math.ceil(place)].point, place % 1));
    }
  }
}

/** One stroke can stand for all the steps between two points. */
function isStraight(path: { point: Vector3 }[], from: number, to: number, tolerance: number): boolean {
  const middle = (from + to) >> 1;
  const onStroke = path[from].point.clone().lerp(path[to].point, (middle - from) / (to - from));
  return to - from <= 32 && onStroke.distanceTo(path[middle].point) < tolerance;
}
