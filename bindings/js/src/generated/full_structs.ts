// Written by scripts/generate_bindings.py from the C headers. Do not edit.
// test/layout.test.mjs holds these to the compiler's layout.
import { bool, f32, opaque, pointer, struct, u32 } from "../layout.js";
import { vec3 } from "./structs.js";

export const engineMesh = struct("engine_mesh", {
  vertexCount: u32,
  triangleCount: u32,
}, true);
export const engineVertex = struct("engine_vertex", {
  position: vec3,
  velocity: vec3,
  inverseMass: f32,
}, true);
export const clothOptions = struct("cloth_options", {
  structSize: opaque(4),
  dragScale: f32,
  mask: u32,
  shelter: bool,
});
export const cloth = struct("cloth", {
  vertexCount: u32,
  position: opaque(8),
  velocity: opaque(8),
  inverseMass: opaque(8),
  wind: opaque(8),
  triangleCount: u32,
  indices: pointer(u32),
  shortIndices: opaque(4),
  memory: pointer(f32),
  scratch: pointer(f32),
  density: f32,
  dragScale: f32,
  closed: bool,
  path: u32,
});
