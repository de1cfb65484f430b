// Answers the runtime's callbacks from the engine of the air that is being called. See wasm/callbacks.c.

import { core } from "./core.js";
import { type Engine, type EngineBody, type EngineDamping, Presence } from "./engine.js";
import type { Address } from "./generated/calls.js";
import * as c from "./generated/structs.js";
import { type Quat, Rotation, type Vec3, Vector } from "./types.js";

export type LineSink = (from: Vec3, to: Vec3, color: number) => void;

/** The runtime knows an engine body by its slot. */
export interface Client<Handle = unknown> {
  readonly engine: Engine<Handle>;
  readonly handles: Handle[];
  /** Slots whose bodies the engine has called destroyed. */
  readonly destroyed: Set<number>;
  line?: LineSink;
  porosityOf?: ((obstacle: Handle) => number) | undefined;
  find(handle: Handle): { index: number } | undefined;
}

export let client: Client;

export function serve(next: Client): void {
  client = next;
  core.beginCallbacks();
}

class ReadBody implements EngineBody {
  readonly position = new Vector();
  readonly rotation = new Rotation();
  readonly velocity = new Vector();
  readonly spin = new Vector();
  readonly gravity = new Vector();
  inverseMass = 0.5;
  shapeStamp = 0;

  readonly inverseInertia = new Vector();
  readonly principalAxes = new Rotation();
}

const body = new ReadBody();
const pushed = { linear: new Vector(), angular: new Vector(), keepAwake: false, maySleep: false };
const start = new Vector();
const end = new Vector();

// These meet one class each. Those of `Core` meet the game's objects too, and would box every number.
export function writeVector(floats: Float32Array, address: Address, from: Vector): void {
  floats[address >> 2] = from.x;
  floats[(address >> 2) + 1] = from.y;
  floats[(address >> 2) + 2] = from.z;
}

function writeRotation(floats: Float32Array, address: Address, from: Rotation): void {
  floats[address >> 2] = from.x;
  floats[(address >> 2) + 1] = from.y;
  floats[(address >> 2) + 2] = from.z;
  floats[(address >> 2) + 3] = from.w;
}

export function readVector(floats: Float32Array, address: Address, to: Vector): void {
  to.x = floats[address >> 2];
  to.y = floats[(address >> 2) + 1];
  to.z = floats[(address >> 2) + 2];
}

function readOne(slot: number, wanted: number, to: Address): Presence {
  const { engine } = client;
  const handle = client.handles[slot];
  const presence = engine.presence(handle);
  if (presence === Presence.destroyed) client.destroyed.add(slot);
  // Where `destroyed` is wanted, the air is after the stamp.
  if (presence < Presence.asleep || (presence !== wanted && wanted !== Presence.destroyed)) return presence;
  body.shapeStamp = 0;
  engine.read(handle, body);
  const { at } = c.engineBody;
  core.u32[(to + at.shapeStamp) >> 2] = body.shapeStamp;
  const { f32, f64 } = core;
  f64[(to + at.position) >> 3] = body.position.x;
  f64[((to + at.position) >> 3) + 1] = body.position.y;
  f64[((to + at.position) >> 3) + 2] = body.position.z;
  writeRotation(f32, to + at.rotation, body.rotation);
  writeVector(f32, to + at.velocity, body.velocity);
  writeVector(f32, to + at.spin, body.spin);
  writeVector(f32, to + at.gravity, body.gravity);
  f32[(to + at.inverseMass) >> 2] = body.inverseMass;
  writeVector(f32, to + at.inverseInertia, body.inverseInertia);
  writeRotation(f32, to + at.principalAxes, body.principalAxes);
  return presence;
}

function read(handles: Address, count: number, wanted: number, bodies: Address): void {
  core.renewViews();
  for (let i = 0; i < count; ++i) {
    const to = bodies + i * c.engineBody.size;
    let presence: Presence = Presence.idle;
    try {
      presence = readOne(core.u32[(handles >> 2) + 2 * i], wanted, to);
    } catch (error) {
      core.hold(error);
    }
    core.u32[(to + c.engineBody.at.presence) >> 2] = presence;
  }
}

function push(pushes: Address, count: number): void {
  core.renewViews();
  const { at } = c.enginePush;
  for (let i = 0; i < count; ++i) {
    const from = pushes + i * c.enginePush.size;
    readVector(core.f32, from + at.impulse + c.impulse.at.linear, pushed.linear);
    readVector(core.f32, from + at.impulse + c.impulse.at.angular, pushed.angular);
    pushed.keepAwake = core.bytes[from + at.keepAwake] !== 0;
    pushed.maySleep = core.bytes[from + at.maySleep] !== 0;
    try {
      client.engine.push(client.handles[core.u32[from >> 2]], pushed);
    } catch (error) {
      core.hold(error);
    }
  }
}

type Callback = (a: number, b: number, c: number, d: number, e: number) => unknown;

export function guarded(callback: Callback): Callback {
  return (first, second, third, fourth, fifth) => {
    core.renewViews();
    try {
      return callback(first, second, third, fourth, fifth);
    } catch (error) {
      core.hold(error);
      return 0;
    }
  };
}

export const host = {
  read,
  push,
  wake: guarded((slot) => client.engine.wake?.(client.handles[slot])),
  describe: guarded((slot, baked, out) => {
    const shape = client.engine.describe?.(client.handles[slot], c.quat.read(baked) as Quat);
    if (shape) c.engineShape.write(out, shape, "the engine's shape");
  }),
  exchange_damping: guarded((slot, at) => {
    const damping = c.engineDamping.read(at) as EngineDamping;
    const was = client.engine.exchangeDamping?.(client.handles[slot], damping);
    if (was) c.engineDamping.write(at, { maxSpin: 0, linearRate: 0, angularRate: 0, ...was }, "the engine's damping");
  }),
  inherit_motion: guarded((piece, whole) =>
    client.engine.inheritMotion?.(client.handles[piece], client.handles[whole]),
  ),
  cast_ray: guarded((slot, from, direction, length, out) => {
    core.readPosition(from, start);
    core.readVec3(direction, end);
    const hit = client.engine.castRay?.(client.handles[slot], start, end, core.f32[length >> 2]);
    if (!hit) return 0;
    const { at } = c.engineHit;
    const { obstacle, velocity, porosity = 0 } = hit;
    core.f32[(out + at.distance) >> 2] = hit.distance;
    core.writeVec3(out + at.normal, hit.normal);
    core.f32[(out + at.friction) >> 2] = hit.friction;
    if (velocity) core.writeVec3(out + at.velocity, velocity);
    const named = obstacle !== undefined;
    core.f32[(out + at.porosity) >> 2] = Math.max(porosity, named ? (client.porosityOf?.(obstacle) ?? 0) : 0);
    const attached = named && client.find(obstacle);
    if (attached) {
      core.bytes[out + at.hasObstacle] = 1;
      core.u32[(out + at.obstacle) >> 2] = attached.index;
    }
    return 1;
  }),
  identify: guarded((slot) => client.engine.identify?.(client.handles[slot]) ?? slot),
  line: guarded((from, to, color) => {
    core.readPosition(from, start);
    core.readPosition(to, end);
    client.line?.(start, end, color & 0xffffff);
  }),
};
