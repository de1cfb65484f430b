// What the air must do just before and after a step of Rapier's world. Between steps, each body is as the game left it.
import type { RigidBody, World } from "@dimforge/rapier3d-compat";
import type { EnginePush } from "./engine.js";
import { dot, inverse, product, rotate, sum, turnBy, unitAxes, zero } from "./turning.js";
import type { Vec3 } from "./types.js";

/** Readies a body for the step, and returns what puts it right afterwards. */
type Change = () => () => void;

/** Rapier caps a spin at an eighth of a turn in a step. */
const mostTurn = 0.75;

/** @internal */
export class RapierStep {
  private changes: [RigidBody, Change][] = [];
  /** The one whose step is wrapped. */
  private world: World | undefined;

  /** A multibody ignores impulses, so its link gets a force for one step, on top of the game's. */
  pushLink(world: World, body: RigidBody, push: EnginePush): void {
    const linear = { ...push.linear };
    const angular = { ...push.angular };
    this.add(world, body, () => {
      const force = body.userForce();
      const torque = body.userTorque();
      body.addForce(sum(zero, linear, 1 / world.timestep), false);
      body.addTorque(sum(zero, angular, 1 / world.timestep), false);
      return () => {
        body.resetForces(false);
        body.resetTorques(false);
        body.addForce(force, false);
        body.addTorque(torque, false);
      };
    });
  }

  /**
   * Rapier gets the spin about the nearest principal axis, which has no gyroscopic torque, as far as its cap allows.
   * The rest of the turn is made before the step, and the rest of the spin comes back after it.
   */
  turn(world: World, body: RigidBody, meanSpin: Vec3, dt: number): void {
    const whole = turnBy(meanSpin, dt);
    this.add(world, body, () => {
      const spin = body.angvel();
      const arrival = product(whole, body.rotation());
      const frame = product(arrival, body.principalInertiaLocalFrame());
      const axis = unitAxes
        .map((own) => rotate(frame, own))
        .reduce((a, b) => (Math.abs(dot(a, spin)) > Math.abs(dot(b, spin)) ? a : b));
      const cap = mostTurn / world.timestep;
      const given = sum(zero, axis, Math.max(-cap, Math.min(cap, dot(axis, spin))));
      const start = product(inverse(turnBy(given, world.timestep)), arrival);
      body.setTranslation(sum(body.worldCom(), rotate(start, body.localCom()), -1), false);
      body.setRotation(start, false);
      body.setAngvel(given, false);
      return () => body.setAngvel(sum(body.angvel(), sum(spin, given, -1), 1), false);
    });
  }

  /** Rapier has no hook, so the world's `step` is wrapped until its next call. */
  private add(world: World, body: RigidBody, change: Change): void {
    if (this.world !== world) {
      const { step } = world;
      const changes: typeof this.changes = [];
      this.changes = changes;
      this.world = world;
      world.step = (...given) => {
        world.step = step;
        this.world = undefined;
        const endings = changes.splice(0).flatMap(([changed, begin]) => (changed.isValid() ? begin() : []));
        try {
          step.apply(world, given);
        } finally {
          for (const end of endings.reverse()) end();
        }
      };
    }
    this.changes.push([body, change]);
  }
}
