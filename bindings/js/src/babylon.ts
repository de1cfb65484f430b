// Shaped drag and wind for Babylon.js, through its Havok plug-in.
//
//   const air = new BabylonAir(plugin);
//   air.attach(aggregate.body, bank.get("crate")); // and it steps with the scene
import type { HavokPlugin, Mesh, PhysicsBody } from "@babylonjs/core";
import type { HP_BodyId } from "@babylonjs/havok";
import { Air, type AirOptions, type AttachOptions } from "./air.js";
import type { Body, Part } from "./body.js";
import { type Engine, type EngineShape, Presence } from "./engine.js";
import { HavokEngine } from "./havok_engine.js";
import { boxOf, dot, inverse, product, rotate, sum, unitAxes } from "./turning.js";
import { type Quat, type Vec3, Vector } from "./types.js";

/** A body, or one of its thin instances. */
export type BabylonBody = PhysicsBody | { readonly body: PhysicsBody; readonly instance: number };

/** What the plug-in keeps for each. A large world is cut into regions, each with its own zero. */
interface PluginData {
  hpBodyId: HP_BodyId | undefined;
  worldRegion?: { floatingOrigin: Vec3 };
}

/** It also takes what is no body, which `key` then refuses. */
const isInstance = (handle: BabylonBody): handle is Exclude<BabylonBody, PhysicsBody> => "instance" in Object(handle);

function dataOf(handle: BabylonBody): PluginData | undefined {
  return isInstance(handle) ? handle.body?._pluginDataInstances?.[handle.instance] : handle?._pluginData;
}

const bodyOf = (handle: BabylonBody) => (isInstance(handle) ? handle.body : handle);

/** Only called for a body that is not destroyed. */
const idOf = (handle: BabylonBody) => dataOf(handle)?.hpBodyId as HP_BodyId;

// Babylon builds a node's scale into its shape, and gives any mirror to y. That is half a turn about y, and a mirror
// through a point. The air sees such a body in the turned frame, since that second mirror is alike along any axes.
const halfTurn = { x: 0, y: 1, z: 0, w: 0 };

/** `product(q, halfTurn)` for a `side` of 1, and `product(halfTurn, q)` for −1. */
function turnHalf(q: Quat, side: number): void {
  const { x, y, z, w } = q;
  q.x = -z * side;
  q.y = w;
  q.z = x * side;
  q.w = -y;
}

/**
 * A shape that is the box of its mesh is loose along any other axes, and would hide which frame a bake fits. So the
 * mesh itself is measured.
 */
function tightBox(havok: HavokEngine, handle: BabylonBody, axes: Quat): EngineShape | undefined {
  const node = bodyOf(handle).transformNode as Mesh;
  const points = node.getVerticesData?.("position");
  const identity = { x: 0, y: 0, z: 0, w: 1 };
  const shape = havok.describe(idOf(handle), identity);
  if (!points || !shape) return undefined;
  const own = boxOf(points, node.absoluteScaling, identity);
  const miss = sum(own.size, shape.size, -1);
  if (!(dot(miss, miss) < 1e-4 * dot(own.size, own.size))) return undefined;
  const { center, size } = boxOf(points, node.absoluteScaling, axes);
  return { center: sum(center, rotate(inverse(axes), sum(own.center, shape.center, -1)), -1), size };
}

/** `stated` has the bodies whose stretch the game gives, in their own frame. */
function engineOver(havok: HavokEngine, plugin: HavokPlugin, stated: WeakSet<object>): Engine<BabylonBody> {
  const turned = new WeakSet<object>();
  /** Of thin instances. Unlike the plug-in's data, they outlast `dispose`. */
  const keys = new WeakMap<PhysicsBody, object[]>();
  const local = new Vector();
  const zero = new Vector();
  const bodies = (plugin as unknown as { _bodies: Map<bigint, { body: PhysicsBody; index: number }> })._bodies;
  const zeroOf = (handle: BabylonBody) => dataOf(handle)?.worldRegion?.floatingOrigin ?? zero;
  return {
    key(handle) {
      const body = bodyOf(handle);
      const instances = body?._pluginDataInstances;
      if (!instances || (body === handle && instances.length > 0))
        throw new TypeError(
          "a PhysicsBody is needed, such as an aggregate's `body`, or { body, instance } for a thin instance",
        );
      if (!isInstance(handle)) return body;
      const known = keys.get(body) ?? [];
      keys.set(body, known);
      known[handle.instance] ??= {};
      return known[handle.instance];
    },
    presence: (handle) => (dataOf(handle)?.hpBodyId ? havok.presence(idOf(handle)) : Presence.destroyed),
    read(handle, body) {
      havok.read(idOf(handle), body);
      const shift = zeroOf(handle);
      body.position.x += shift.x;
      body.position.y += shift.y;
      body.position.z += shift.z;
      if (!turned.has(dataOf(handle) as PluginData)) return;
      turnHalf(body.rotation, 1);
      turnHalf(body.principalAxes, -1);
    },
    push: (handle, push) => havok.push(idOf(handle), push),
    wake: (handle) => havok.wake(idOf(handle)),
    describe(handle, baked) {
      const data = dataOf(handle) as PluginData;
      const node = bodyOf(handle).transformNode;
      node.computeWorldMatrix(true);
      const scale = node.absoluteScaling;
      const mirrors = scale.y < 0 && !stated.has(data);
      const axes = mirrors ? product(halfTurn, baked) : baked;
      const shape = (Math.abs(baked.w) < 1 && tightBox(havok, handle, axes)) || havok.describe(idOf(handle), axes);
      turned[shape && mirrors ? "add" : "delete"](data);
      // What the scale does to the length of each baked axis.
      const [x, y, z] = unitAxes.map((axis) => {
        const along = rotate(baked, axis);
        return (
          Math.sqrt((along.x * scale.x) ** 2 + (along.y * scale.y) ** 2 + (along.z * scale.z) ** 2) * (mirrors ? -1 : 1)
        );
      });
      // A scale that is even but for rounding must be exactly so, or the body would be fitted anew.
      const isEven = Math.abs(y - x) + Math.abs(z - x) < 1e-4 * Math.abs(x);
      return shape && { ...shape, stretch: isEven ? { x, y: x, z: x } : { x, y, z } };
    },
    exchangeGyroscopic: havok.exchangeGyroscopic,
    exchangeDamping: (handle, damping) => havok.exchangeDamping(idOf(handle), damping),
    inheritMotion: (piece, whole) => havok.inheritMotion(idOf(piece), idOf(whole)),
    castRay(handle, from, direction, length) {
      const shift = handle ? zeroOf(handle) : zero;
      local.x = from.x - shift.x;
      local.y = from.y - shift.y;
      local.z = from.z - shift.z;
      const hit = havok.castRay(handle && idOf(handle), local, direction, length);
      if (!hit) return undefined;
      const { body, index: instance = 0 } = (hit.obstacle && bodies.get(hit.obstacle[0])) ?? {};
      return { ...hit, obstacle: body && body._pluginDataInstances.length > 0 ? { body, instance } : body };
    },
  };
}

/** It steps before each step of the plug-in, until it is closed. A body that is disposed detaches itself. */
export class BabylonAir extends Air<BabylonBody> {
  /** The wind's clock, in seconds. Each step advances it. Set it when you restore a saved game. */
  time = 0;
  private havok: HavokEngine | undefined;
  private readonly stated: WeakSet<object>;

  constructor(plugin: HavokPlugin, options?: AirOptions) {
    const havok = new HavokEngine(plugin._hknp);
    const stated = new WeakSet<object>();
    super(engineOver(havok, plugin, stated), options);
    this.stated = stated;
    this.havok = havok;
    // The scene's observables do not tell how long the step will be.
    const executeStep = plugin.executeStep;
    const variable = (plugin as unknown as { _useDeltaForWorldStep: boolean })._useDeltaForWorldStep;
    plugin.executeStep = (delta, bodies) => {
      if (this.havok) {
        const dt = variable ? delta : plugin.getTimeStep();
        this.step(this.time, dt);
        this.time += dt;
      }
      executeStep.call(plugin, delta, bodies);
    };
  }

  override attach(handle: BabylonBody, shape: Body | readonly Part[], options?: AttachOptions): void {
    this.noteStretch(handle, !!options?.stretch);
    super.attach(handle, shape, options);
  }

  override breakInto(whole: BabylonBody, pieces: readonly { handle: BabylonBody; body: Body }[]): void {
    for (const { handle } of pieces) this.noteStretch(handle, this.stated.has(dataOf(whole) as PluginData));
    super.breakInto(whole, pieces);
  }

  private noteStretch(handle: BabylonBody, isStated: boolean): void {
    const data = dataOf(handle);
    if (data) this.stated[isStated ? "add" : "delete"](data);
  }

  override close(): void {
    super.close();
    this.havok?.close();
    this.havok = undefined;
  }
}
