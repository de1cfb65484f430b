// Copies a batch's typed arrays into the module's memory and out of it, and makes no garbage.

import { core } from "./core.js";
import type { Address } from "./generated/calls.js";
import * as c from "./generated/structs.js";
import type { StepOptions } from "./types.js";

export type Column = Float32Array | Float64Array | Uint32Array;

export function requireLength(name: string, values: Column | Uint16Array, length: number): void {
  if (!ArrayBuffer.isView(values)) throw new TypeError(`${name} must be a typed array`);
  if (values.length < length) throw new RangeError(`${name} has ${values.length} numbers, and needs ${length}`);
}

/** Gives the `aerobake_input` or `aerobake_output` at `field` room for `count` items of `stride` bytes. */
export function reserve(field: Address, count: number, stride: number): Address {
  const first = core.temporary(count * stride);
  core.u32[field >> 2] = first;
  core.u32[(field >> 2) + 1] = stride;
  return first;
}

function fill(view: Column, first: number, values: Column, length: number): void {
  if (values.length === length) view.set(values, first);
  else for (let i = 0; i < length; ++i) view[first + i] = values[i];
}

/** `width` numbers for each of `count` items. An array that is left out leaves the field empty. */
export function putColumn(
  field: Address,
  name: string,
  values: Column | undefined,
  count: number,
  width: number,
  as: "f32" | "f64" | "u32" = "f32",
): void {
  if (values === undefined) return;
  requireLength(name, values, count * width);
  const size = as === "f64" ? 8 : 4;
  const first = reserve(field, count, width * size);
  fill(core[as], first / size, values, count * width);
}

/** An `aerobake_output` of vectors that `takeVectors` will copy to `values`. */
export function putOutput(name: string, values: Float32Array | undefined, count: number): Address {
  if (values !== undefined) requireLength(name, values, 3 * count);
  const field = core.temporary(8);
  reserve(field, count, c.vec3.size);
  return field;
}

export function takeVectors(field: Address, values: Float32Array | undefined, count: number): void {
  if (values === undefined) return;
  const { f32 } = core;
  const first = core.u32[field >> 2] >> 2;
  for (let i = 0; i < 3 * count; ++i) values[i] = f32[first + i];
}

export function putStep(step: StepOptions): Address {
  if (typeof step.dt !== "number") throw new TypeError("step.dt must be a number of seconds");
  const at = core.temporary(c.stepOptions.size);
  core.calls.aerobake_default_step_options(at);
  core.f32[(at + c.stepOptions.at.dt) >> 2] = step.dt;
  if (step.gravity) core.writeVec3(at + c.stepOptions.at.gravity, step.gravity);
  return at;
}
