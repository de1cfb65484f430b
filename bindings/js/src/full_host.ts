// Answers the callbacks that only the full module makes: those for cloth and for gyroscopes.
import { core } from "./core.js";
import type { EngineVertex } from "./engine.js";
import * as c from "./generated/full_structs.js";
import { vec3 } from "./generated/structs.js";
import { client, guarded, host, readVector, writeVector } from "./host.js";
import { Vector } from "./types.js";

const vertex: EngineVertex = { position: new Vector(), velocity: new Vector(), inverseMass: 0.5 };
const first = new Vector();
const second = new Vector();

export const fullHost = {
  ...host,
  describe_cloth: guarded((slot, out, indices, capacity) => {
    const mesh = client.engine.describeCloth?.(client.handles[slot]);
    if (!mesh) return 0;
    if (mesh.indices.length % 3 !== 0) throw new RangeError("a cloth's indices must be three for each triangle");
    const triangleCount = mesh.indices.length / 3;
    c.engineMesh.write(out, { vertexCount: mesh.vertexCount, triangleCount }, "the engine's cloth");
    for (let i = 0; i < 3 * Math.min(capacity, triangleCount); ++i) core.u32[(indices >> 2) + i] = mesh.indices[i];
    return 1;
  }),
  read_cloth: guarded((slot, vertices, count) => {
    const { at, size } = c.engineVertex;
    // If the engine throws, the rest are pinned.
    core.bytes.fill(0, vertices, vertices + count * size);
    for (let i = 0; i < count; ++i) {
      client.engine.readVertex?.(client.handles[slot], i, vertex);
      const to = vertices + i * size;
      writeVector(core.f32, to + at.position, vertex.position);
      writeVector(core.f32, to + at.velocity, vertex.velocity);
      core.f32[(to + at.inverseMass) >> 2] = vertex.inverseMass;
    }
  }),
  push_cloth: guarded((slot, changes, count) => {
    for (let i = 0; i < count; ++i) {
      readVector(core.f32, changes + i * vec3.size, first);
      client.engine.pushVertex?.(client.handles[slot], i, first);
    }
  }),
  exchange_gyroscopic: guarded((slot, setting) => {
    const was = client.engine.exchangeGyroscopic?.(client.handles[slot], core.u32[setting >> 2]);
    if (was === undefined) return 0;
    core.u32[setting >> 2] = was;
    return 1;
  }),
  turn: guarded((slot, meanSpin, finalSpin, dt) => {
    readVector(core.f32, meanSpin, first);
    readVector(core.f32, finalSpin, second);
    client.engine.turn?.(client.handles[slot], first, second, dt);
  }),
};
