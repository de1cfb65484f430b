// The bodies in flight, as the runtime steps them.
import { type Box3, Quaternion, Vector3 } from "three";
import type { Runtime } from "../live/runtime";
import type { LiveWind } from "../live/wind";

export const stepSeconds = 1 / 60;
const width = 11;

export interface Wall {
  box: Box3;
  porosity: number;
}

export interface Motion {
  height: number;
  speed: number;
  spin: number;
  descent: number;
  /** Of the wind, in the wall's lee. */
  openShare: number;
}

export class Yard {
  /** For each body, in the bank's axes: its position, rotation, velocity and spin. */
  readonly starts: Float64Array[] = [];
  steps = 0;
  private before: Float64Array = new Float64Array();
  private now: Float64Array = new Float64Array();
  private readonly next = { position: new Vector3(), rotation: new Quaternion() };

  constructor(
    private readonly runtime: Runtime,
    bank: number,
    wind: LiveWind,
    public time: number,
    bodies: { index: number; mass: number; dragScale: number; state: number[] }[],
    readonly wall?: Wall,
  ) {
    runtime.calls.clearYard(bank, wind.address, time);
    if (wall) {
      // It goes on below the ground, so that nothing leaves it that way.
      runtime.pass([...wall.box.min.clone().setY(-1000).toArray(), ...wall.box.max.toArray()]);
      runtime.calls.addWall(wall.porosity);
    }
    for (const { index, mass, dragScale, state } of bodies) {
      const numbers = runtime.pass(state);
      runtime.calls.addFlight(index, mass, dragScale);
      this.starts.push(runtime.take(numbers, state.length));
    }
    this.before = this.now = this.read();
  }

  step(steadyWind: Vector3): void {
    this.runtime.pass(steadyWind.toArray());
    this.time = this.runtime.calls.stepYard();
    ++this.steps;
    this.before = this.now;
    this.now = this.read();
  }

  /** The share of the wind that the wall lets reach each point. */
  openShares(steadyWind: Vector3, points: Vector3[]): Float64Array {
    if (!this.wall) return new Float64Array(points.length).fill(1);
    this.runtime.pass([steadyWind, ...points].flatMap((vector) => vector.toArray()));
    return this.runtime.take(this.runtime.calls.sampleLee(), points.length);
  }

  /** `share` runs from 0 at the last step but one to 1 at the last, so that slow motion is smooth. */
  place(body: number, share: number, { position, quaternion }: { position: Vector3; quaternion: Quaternion }): void {
    position.fromArray(this.before, width * body).lerp(this.next.position.fromArray(this.now, width * body), share);
    quaternion
      .fromArray(this.before, width * body + 3)
      .slerp(this.next.rotation.fromArray(this.now, width * body + 3), share);
  }

  positionOf(body: number): Vector3 {
    return new Vector3().fromArray(this.now, width * body);
  }

  motionOf(body: number): Motion {
    const [speed, spin, descent, openShare] = this.now.subarray(width * body + 7);
    return { height: this.now[width * body + 1], speed, spin, descent, openShare };
  }

  private read(): Float64Array {
    return this.runtime.take(this.runtime.calls.readYard(), width * this.starts.length);
  }
}
