// Written by scripts/generate_bindings.py from the C headers. Do not edit.
// What the full module also exports. wasm/CMakeLists.txt reads their names from here.
import type { Address, Calls } from "./calls.js";

export interface FullCalls extends Calls {
  aerobake_cloth_options_init(options: Address, structSize: number): void;
  aerobake_air_attach_cloth(air: Address, handle: bigint, options: Address): number;
  aerobake_default_cloth(out: Address): void;
  aerobake_cloth_memory_floats(vertexCount: number): number;
  aerobake_cloth_scratch_floats(vertexCount: number): number;
  aerobake_step_cloth(cloth: Address, dt: number, velocityChange: Address, impulse: Address): number;
}
