// Air on flags, sails and tarpaulins. A vector takes three numbers of a typed array.
import type { Air } from "./air.js";
import { putColumn, putOutput, requireLength, reserve, takeVectors } from "./columns.js";
import { begin, core } from "./core.js";
import type { FullCalls } from "./generated/full_calls.js";
import * as c from "./generated/full_structs.js";
import { vec3 } from "./generated/structs.js";
import type { ClothOptions } from "./generated/values.js";
import type { Vec3 } from "./types.js";

export type { ClothOptions };

function beginFull(): FullCalls {
  const calls = begin();
  if ("aerobake_step_cloth" in calls) return calls as FullCalls;
  throw new Error('cloth needs aerobake_full.wasm; call the `init` of "aerobake/full" before any other');
}

/** Its vectors may be in any frame that does not turn, and are best near that frame's zero. */
export interface ClothState {
  position: Float32Array;
  /** Over the last step. If the solver takes sub-steps, give the way that the vertex went divided by the time. */
  velocity: Float32Array;
  /** 0 pins a vertex. */
  inverseMass: Float32Array;
  /** Three for each triangle, wound either way. List a triangle once, and not once for each side. */
  indices: Uint32Array | Uint16Array;
  /** One for all vertices, or one for each. By default the air is still. */
  wind?: Vec3 | Float32Array;
  density?: number;
  dragScale?: number;
  /** The air reaches one side of each triangle alone, as on a ball. */
  closed?: boolean;
}

/** One piece of cloth in the game's own solver. */
export class Cloth {
  /** It passes from each step to the next. Save it with the cloth. */
  readonly memory: Float32Array;

  constructor(readonly vertexCount: number) {
    const calls = beginFull();
    if (!(Number.isInteger(vertexCount) && vertexCount >= 0 && vertexCount < 2 ** 24))
      throw new RangeError(`a cloth takes its number of vertices, below 2²⁴, and not ${vertexCount}`);
    this.memory = new Float32Array(calls.aerobake_cloth_memory_floats(vertexCount));
  }

  /**
   * Call it before each of the solver's steps. Add `velocityChange` to the velocities, or `impulse` to the momenta.
   * A pinned vertex has an impulse, which its pin takes, but no change of velocity.
   */
  step(state: ClothState, dt: number, velocityChange?: Float32Array, impulse?: Float32Array): void {
    const calls = beginFull();
    const { vertexCount: count, memory } = this;
    const { indices, wind } = state;
    if (typeof dt !== "number") throw new TypeError("dt must be a number of seconds");
    requireLength("indices", indices, 0);
    if (indices.length % 3 !== 0) throw new RangeError("a cloth's indices must be three for each triangle");
    const start = core.temporary(c.cloth.size);
    const { at } = c.cloth;
    calls.aerobake_default_cloth(start);
    putColumn(start + at.position, "position", state.position, count, 3);
    putColumn(start + at.velocity, "velocity", state.velocity, count, 3);
    putColumn(start + at.inverseMass, "inverseMass", state.inverseMass, count, 1);
    if (ArrayBuffer.isView(wind) || Array.isArray(wind)) {
      putColumn(start + at.wind, "wind", wind as Float32Array, count, 3);
    } else if (wind) {
      core.writeVec3(reserve(start + at.wind, 1, vec3.size), wind);
      // A stride of 0 gives all vertices the same.
      core.u32[((start + at.wind) >> 2) + 1] = 0;
    }
    const corners = core.temporary(4 * indices.length);
    const kept = core.temporary(4 * memory.length);
    const scratch = core.temporary(4 * calls.aerobake_cloth_scratch_floats(count));
    const changes = putOutput("velocityChange", velocityChange, count);
    const impulses = putOutput("impulse", impulse, count);

    const { u32, f32 } = core;
    u32.set(indices, corners >> 2);
    f32.set(memory, kept >> 2);
    u32[(start + at.vertexCount) >> 2] = count;
    u32[(start + at.triangleCount) >> 2] = indices.length / 3;
    u32[(start + at.indices) >> 2] = corners;
    u32[(start + at.memory) >> 2] = kept;
    u32[(start + at.scratch) >> 2] = scratch;
    if (state.density !== undefined) f32[(start + at.density) >> 2] = state.density;
    if (state.dragScale !== undefined) f32[(start + at.dragScale) >> 2] = state.dragScale;
    core.bytes[start + at.closed] = state.closed ? 1 : 0;
    core.check(
      calls.aerobake_step_cloth(start, dt, changes, impulses),
      "a cloth needs position, velocity, inverseMass",
    );
    for (let i = 0; i < memory.length; ++i) memory[i] = f32[(kept >> 2) + i];
    takeVectors(changes, velocityChange, count);
    takeVectors(impulses, impulse, count);
  }
}

/** Makes a cloth one of an air's bodies. Its engine needs `describeCloth`, `readVertex` and `pushVertex`. */
export function attachCloth<Handle>(air: Air<Handle>, handle: Handle, options: ClothOptions = {}): void {
  const calls = beginFull();
  const at = core.temporary(c.clothOptions.size);
  calls.aerobake_cloth_options_init(at, c.clothOptions.size);
  c.clothOptions.write(at, options, "options");
  air.attachBy(
    handle,
    (address, id) => calls.aerobake_air_attach_cloth(address, id, at),
    "a cloth needs triangles, and an engine with describeCloth, readVertex and pushVertex",
  );
}
