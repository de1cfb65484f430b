import {
  BufferAttribute,
  type BufferGeometry,
  Group,
  type InterleavedBufferAttribute,
  type LineSegments,
  Vector3,
} from "three";
import type { LineSegments2 } from "three/examples/jsm/lines/LineSegments2.js";
import type { Chunk } from "../data/chunks";
import { sequence } from "../data/series";
import type { Outline } from "../data/types";
import { palette } from "../widgets/colors";
import { hairlines, pairsAlong, ring, strokes } from "./lines";

/** Many tornadoes as two objects: each one's centre curve at the first time, and the rings at its ends. */
export function stillFunnels(funnels: NonNullable<Outline["funnel"]>[], chunk: Chunk<unknown>): Group {
  const curves: number[] = [];
  const rings: number[] = [];
  for (const { radii, centers } of funnels) {
    const values = chunk.numbers(centers);
    const curve = radii.map((_, disc) => new Vector3().fromArray(values, 3 * disc));
    curves.push(...pairsAlong(curve.filter((_, disc) => disc % 4 === 0 || disc === radii.length - 1)));
    for (const disc of [0, radii.length - 1]) rings.push(...pairsAlong(ring(curve[disc], radii[disc], 12)));
  }
  return new Group().add(hairlines(curves, palette.pink, 0.9), hairlines(rings, palette.grey, 0.3));
}

/** A tornado: a stack of rings about a centre curve that bends as time passes. */
export class Funnel extends Group {
  private readonly frames: number;
  private readonly curve: LineSegments2;
  private readonly rings: LineSegments;

  /** `centers` holds each ring's centre at one time, then at the next. `history` also draws the curve at all times. */
  constructor(
    private readonly radii: number[],
    private readonly centers: Float64Array,
    history: boolean,
  ) {
    super();
    this.frames = centers.length / (3 * radii.length);
    this.curve = strokes(pairsAlong(this.curveAt(0)), palette.pink, 3);
    this.rings = hairlines(this.ringsAbout(this.curveAt(0)), palette.grey, 0.3);
    this.add(this.curve, this.rings);
    if (!history) return;
    const curves = sequence(41).flatMap((i) => pairsAlong(this.curveAt(i / 40)));
    const past = hairlines(curves, palette.pink, 0.4);
    this.add(past);
    // The wind's paths gather at the centre, and would hide it.
    for (const line of [past, this.curve]) {
      Object.assign(line.material, { depthTest: false, transparent: true });
      line.renderOrder = 1;
    }
  }

  showAt(share: number): void {
    const curve = this.curveAt(share);
    const { data } = (this.curve.geometry as BufferGeometry).getAttribute(
      "instanceStart",
    ) as InterleavedBufferAttribute;
    data.set(pairsAlong(curve), 0).needsUpdate = true;
    const points = (this.rings.geometry as BufferGeometry).getAttribute("position");
    if (points instanceof BufferAttribute) points.set(this.ringsAbout(curve)).needsUpdate = true;
  }

  private curveAt(share: number): Vector3[] {
    const place = share * (this.frames - 1);
    const frame = Math.min(Math.floor(place), this.frames - 2);
    const center = (at: number, disc: number) =>
      new Vector3().fromArray(this.centers, 3 * (at * this.radii.length + disc));
    return this.radii.map((_, disc) => center(frame, disc).lerp(center(frame + 1, disc), place - frame));
  }

  private ringsAbout(curve: Vector3[]): number[] {
    return curve.flatMap((center, disc) => (disc % 2 === 0 ? pairsAlong(ring(center, this.radii[disc])) : []));
  }
}
