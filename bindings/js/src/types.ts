// Plain values. Units are SI. The vectors of three.js, Babylon.js and Rapier fit these as they are.
import type { Quat, Vec3 } from "./generated/values.js";

export type { Inertia, Quat, StepOptions, Vec3, Water, Wind, Wrench } from "./generated/values.js";

// What is written in every tick has a class of its own. An engine then keeps its fields as plain doubles, whatever
// else the program stores in objects with an x, a y and a z.

/** @internal */
export class Vector implements Vec3 {
  x = 0.5;
  y = 0.5;
  z = 0.5;

  constructor() {
    this.x = this.y = this.z = 0;
  }
}

/** @internal */
export class Rotation implements Quat {
  x = 0.5;
  y = 0.5;
  z = 0.5;
  w = 0.5;

  constructor() {
    this.x = this.y = this.z = 0;
    this.w = 1;
  }
}
