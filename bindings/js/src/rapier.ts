// Shaped drag and wind for Rapier.
//
//   const air = new RapierAir(RAPIER, world);
//   air.attach(rigidBody, bank.get("crate"));
//   air.step(time); // before each world.step()
import type * as Rapier from "@dimforge/rapier3d-compat";
import { Air, type AirOptions } from "./air.js";
import type { Engine } from "./engine.js";
import { RapierEngine } from "./rapier_engine.js";
import type { Vec3 } from "./types.js";

// Each build of Rapier has classes of its own, so these name just enough to tell them from other things.

/** The module that the world came from, in any of its builds. */
export type RapierModule = Record<"CoefficientCombineRule" | "QueryFilterFlags" | "Ray" | "VectorOps", object>;

/** A `RigidBody`. */
export interface RapierBody {
  readonly handle: number;
  worldCom(): Vec3;
}

/** A `World`. */
export interface RapierWorld<Body> {
  readonly timestep: number;
  getRigidBody(handle: number): Body | null;
}

/** A body that is removed from the world detaches itself, and so do all when the world is freed. */
// biome-ignore lint/suspicious/noExplicitAny: A bare `RapierAir` must hold the air of any build.
export class RapierAir<Body extends RapierBody = any> extends Air<Body> {
  private engine: RapierEngine | undefined;

  constructor(rapier: RapierModule, world: RapierWorld<Body>, options?: AirOptions) {
    const engine = new RapierEngine(rapier as typeof Rapier, world as unknown as Rapier.World);
    super(engine as Engine<unknown> as Engine<Body>, options);
    this.engine = engine;
  }

  override step(time: number, dt = this.engine?.world.timestep ?? 0): number {
    return super.step(time, dt);
  }

  /** Rapier restores a snapshot as a new world. Pass that here, and each attached body becomes its twin in it. */
  moveTo(world: RapierWorld<Body>): void {
    this.replaceHandles((body) => {
      const twin = world.getRigidBody(body.handle);
      if (twin?.handle !== body.handle) throw new RangeError("the world lacks an attached body; detach that first");
      return twin;
    });
    if (this.engine) this.engine.world = world as unknown as Rapier.World;
  }

  override close(): void {
    super.close();
    this.engine?.raw.free();
    this.engine = undefined;
  }
}
