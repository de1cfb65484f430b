import { Box3, Quaternion, Vector3 } from "three";
import type { Chunk } from "../data/chunks";
import { clamp } from "../data/series";
import type { Flight } from "../data/types";

/** Where each flyer's centre of mass was, and how it was turned. A `frame` may lie between two recorded ones. */
export class Tracks {
  readonly times: Float64Array;
  readonly bounds: Box3;
  private readonly positions: Float64Array;
  private readonly rotations: Float64Array;
  private readonly next = new Quaternion();

  constructor(chunk: Chunk<Flight>) {
    this.times = chunk.numbers(chunk.json.times);
    this.positions = chunk.numbers(chunk.json.positions);
    this.rotations = chunk.numbers(chunk.json.rotations);
    this.bounds = new Box3().setFromArray(this.positions);
  }

  /** On a Catmull-Rom curve, since a crowd's frames are far apart. */
  position(flyer: number, frame: number, out = new Vector3()): Vector3 {
    const whole = Math.floor(frame);
    const t = frame - whole;
    const at = (step: number, axis: number) => this.positions[3 * this.indexOf(flyer, whole + step) + axis];
    for (let axis = 0; axis < 3; ++axis) {
      const [a, b, c, d] = [at(-1, axis), at(0, axis), at(1, axis), at(2, axis)];
      out.setComponent(axis, b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))));
    }
    return out;
  }

  rotation(flyer: number, frame: number, out = new Quaternion()): Quaternion {
    const whole = Math.floor(frame);
    this.next.fromArray(this.rotations, 4 * this.indexOf(flyer, whole + 1)).normalize();
    return out
      .fromArray(this.rotations, 4 * this.indexOf(flyer, whole))
      .normalize()
      .slerp(this.next, frame - whole);
  }

  private indexOf(flyer: number, frame: number): number {
    return flyer * this.times.length + clamp(frame, 0, this.times.length - 1);
  }
}
