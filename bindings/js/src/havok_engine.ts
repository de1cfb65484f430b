// Havok's bodies, as an `Air` needs them.
import type { HavokPhysicsWithBindings, HP_BodyId, HP_CollectorId, HP_ShapeId, Vector3 } from "@babylonjs/havok";
import {
  type Engine,
  type EngineBody,
  type EngineDamping,
  type EngineHit,
  type EnginePush,
  type EngineShape,
  Presence,
} from "./engine.js";
import { inverse, rotate } from "./turning.js";
import { type Quat, type Vec3, Vector } from "./types.js";

type RawCall = (id: bigint, address: number) => number;
type RawName =
  `_HP_Body_${`Get${"World" | "Shape" | "MotionType" | "ActivationState" | "QTransform" | "MassProperties" | "GravityFactor"}` | `${"Get" | "Set"}${"Linear" | "Angular"}Velocity` | "ApplyAngularImpulse" | "SetActivationState"}`;

/** The module also exports its C calls. Unlike their wrappers, they make no arrays. */
type Havok = HavokPhysicsWithBindings &
  Record<RawName | "_HP_World_GetGravity" | "_HP_Shape_GetFilterInfo" | "_HP_QueryCollector_GetNumHits", RawCall> & {
    _HP_World_CastRayWithCollector(world: bigint, collector: bigint, ray: number): number;
  };

const vectorOf = ([x, y, z]: Vector3): Vec3 => ({ x, y, z });

/** @internal */
export class HavokEngine implements Engine<HP_BodyId> {
  private readonly havok: Havok;
  private readonly buffer: number;
  private readonly collector: HP_CollectorId;
  private readonly arm = new Vector();
  private readonly dynamic: number;
  private readonly active: number;
  /** The last world that was met: the two halves of its id, and the id. */
  private readonly world = { low: 0, high: 0, id: 0n };
  /** Ids of shapes by their addresses, since making one anew would be garbage. */
  private readonly shapeIds = new Map<number, bigint>();

  constructor(havok: HavokPhysicsWithBindings) {
    this.havok = havok as Havok;
    if (typeof this.havok?._HP_Body_GetWorld !== "function")
      throw new TypeError("the module of @babylonjs/havok 1.3 is needed, as `await HavokPhysics()` gives it");
    this.buffer = this.havok._malloc(64);
    this.collector = havok.HP_QueryCollector_Create(1)[1];
    [this.dynamic, this.active] = [havok.MotionType.DYNAMIC, havok.ActivationState.ACTIVE].map(numberOf);
  }

  close(): void {
    this.havok._free(this.buffer);
    this.havok.HP_QueryCollector_Release(this.collector);
  }

  key(body: HP_BodyId): bigint {
    if (typeof body?.[0] !== "bigint") throw new TypeError("a body's id is needed, as HP_Body_Create()[1] gives it");
    return body[0];
  }

  presence(body: HP_BodyId): Presence {
    const { havok, buffer } = this;
    havok._HP_Body_GetMotionType(body[0], buffer);
    if (havok.HEAPU32[buffer >> 2] !== this.dynamic || !this.findWorld(body)) return Presence.idle;
    havok._HP_Body_GetActivationState(body[0], buffer);
    return havok.HEAPU32[buffer >> 2] === this.active ? Presence.awake : Presence.asleep;
  }

  /** It follows `presence` for the same body, which has found its world. */
  read(body: HP_BodyId, out: EngineBody): void {
    const { havok, buffer, arm } = this;
    const id = body[0];
    const floats = havok.HEAPF32;
    const at = buffer >> 2;
    havok._HP_Body_GetLinearVelocity(id, buffer);
    this.take(0, out.velocity);
    havok._HP_Body_GetAngularVelocity(id, buffer);
    this.take(0, out.spin);
    havok._HP_World_GetGravity(this.world.id, buffer);
    havok._HP_Body_GetGravityFactor(id, buffer + 12);
    for (let i = 0; i < 3; ++i) floats[at + i] *= floats[at + 3];
    this.take(0, out.gravity);

    // The centre, the mass, the inertia of one kilogram, and its axes. A zero stands for infinity.
    havok._HP_Body_GetMassProperties(id, buffer);
    const mass = floats[at + 3];
    for (let i = 4; i < 7; ++i) floats[at + i] = mass * floats[at + i] > 0 ? 1 / (mass * floats[at + i]) : 0;
    out.inverseMass = mass > 0 ? 1 / mass : 0;
    this.take(0, arm);
    this.take(4, out.inverseInertia);
    this.take(7, out.principalAxes);
    out.principalAxes.w = floats[at + 10];

    havok._HP_Body_GetQTransform(id, buffer);
    this.take(3, out.rotation);
    out.rotation.w = floats[at + 6];
    // Not by `rotate`, which meets objects of many shapes, and would box these numbers.
    const q = out.rotation;
    const x = 2 * (q.y * arm.z - q.z * arm.y);
    const y = 2 * (q.z * arm.x - q.x * arm.z);
    const z = 2 * (q.x * arm.y - q.y * arm.x);
    out.position.x = floats[at] + arm.x + q.w * x + q.y * z - q.z * y;
    out.position.y = floats[at + 1] + arm.y + q.w * y + q.z * x - q.x * z;
    out.position.z = floats[at + 2] + arm.z + q.w * z + q.x * y - q.y * x;
  }

  /** By the velocity, since Havok's impulse takes a point, which far from the origin would miss the centre of mass. */
  push(body: HP_BodyId, { linear, angular, keepAwake, maySleep }: EnginePush): void {
    if (maySleep) return;
    const { havok, buffer } = this;
    const id = body[0];
    const floats = havok.HEAPF32;
    const at = buffer >> 2;
    havok._HP_Body_GetMassProperties(id, buffer);
    const ease = floats[at + 3] > 0 ? 1 / floats[at + 3] : 0;
    havok._HP_Body_GetLinearVelocity(id, buffer);
    floats[at] += linear.x * ease;
    floats[at + 1] += linear.y * ease;
    floats[at + 2] += linear.z * ease;
    havok._HP_Body_SetLinearVelocity(id, buffer);
    floats[at] = angular.x;
    floats[at + 1] = angular.y;
    floats[at + 2] = angular.z;
    havok._HP_Body_ApplyAngularImpulse(id, buffer);
    if (keepAwake) this.wake(body);
  }

  wake(body: HP_BodyId): void {
    this.havok._HP_Body_SetActivationState(body[0], this.active);
  }

  describe(body: HP_BodyId, baked: Quat): EngineShape | undefined {
    const { havok } = this;
    const shape = havok.HP_Body_GetShape(body)[1];
    if (shape[0] === 0n) return undefined;
    const turn = inverse(baked);
    const center = rotate(turn, vectorOf(havok.HP_Body_GetMassProperties(body)[1][0]));
    const [low, high] = havok.HP_Shape_GetBoundingBox(shape, [
      [-center.x, -center.y, -center.z],
      [turn.x, turn.y, turn.z, turn.w],
    ])[1];
    return {
      center: vectorOf(low.map((value, i) => (value + high[i]) / 2) as Vector3),
      size: vectorOf(low.map((value, i) => high[i] - value) as Vector3),
    };
  }

  exchangeDamping(body: HP_BodyId, { linear, angular }: EngineDamping): EngineDamping {
    const { havok } = this;
    const was = { linear: havok.HP_Body_GetLinearDamping(body)[1], angular: havok.HP_Body_GetAngularDamping(body)[1] };
    havok.HP_Body_SetLinearDamping(body, linear);
    havok.HP_Body_SetAngularDamping(body, angular);
    return was;
  }

  /** Havok has no such term. The air sees a locked axis in the inertia. */
  exchangeGyroscopic(): number {
    return 0;
  }

  inheritMotion(piece: HP_BodyId, whole: HP_BodyId): void {
    const { havok } = this;
    const { x, y, z } = this.velocityAt(whole, this.centerOf(piece));
    havok.HP_Body_SetLinearVelocity(piece, [x, y, z]);
    havok.HP_Body_SetAngularVelocity(piece, havok.HP_Body_GetAngularVelocity(whole)[1]);
    if (this.findWorld(piece)) this.wake(piece);
  }

  /** Without a body, it looks in the last world that was met. */
  castRay(body: HP_BodyId | undefined, from: Vec3, direction: Vec3, length: number): EngineHit<HP_BodyId> | undefined {
    const { havok, collector, buffer } = this;
    if (body ? !this.findWorld(body) : this.world.id === 0n) return undefined;
    // The query: its two ends, its two filter masks, whether it hits triggers, and the body that it passes.
    const floats = havok.HEAPF32;
    const at = buffer >> 2;
    havok.HEAPU32.fill(0, at + 8, at + 12).fill(~0, at + 6, at + 8);
    const shape = body && this.shapeOf(body);
    if (shape) havok._HP_Shape_GetFilterInfo(shape, buffer + 24);
    if (body) havok.HEAPU64[(buffer >> 3) + 5] = body[0];
    for (let end = 0; end < 2; ++end) {
      floats[at + 3 * end] = from.x + direction.x * length * end;
      floats[at + 3 * end + 1] = from.y + direction.y * length * end;
      floats[at + 3 * end + 2] = from.z + direction.z * length * end;
    }
    havok._HP_World_CastRayWithCollector(this.world.id, collector[0], buffer);
    havok._HP_QueryCollector_GetNumHits(collector[0], buffer);
    if (havok.HEAPU32[at] === 0) return undefined;
    // A contact's shape is not a valid id, so its body is asked.
    const [fraction, [obstacle, , , point, normal]] = havok.HP_QueryCollector_GetCastRayResult(collector, 0)[1];
    return {
      distance: fraction * length,
      normal: vectorOf(normal),
      friction: shape ? this.frictionOf([shape], havok.HP_Body_GetShape(obstacle)[1]) : 0,
      velocity: this.velocityAt(obstacle, vectorOf(point)),
      obstacle,
    };
  }

  private shapeOf(body: HP_BodyId): bigint | undefined {
    const { havok, buffer, shapeIds } = this;
    havok._HP_Body_GetShape(body[0], buffer);
    const address = havok.HEAPU32[buffer >> 2];
    if (!shapeIds.has(address)) shapeIds.set(address, BigInt(address));
    return shapeIds.get(address) || undefined;
  }

  private velocityAt(body: HP_BodyId, point: Vec3): Vec3 {
    const center = this.centerOf(body);
    const [x, y, z] = [point.x - center.x, point.y - center.y, point.z - center.z];
    const v = this.havok.HP_Body_GetLinearVelocity(body)[1];
    const w = this.havok.HP_Body_GetAngularVelocity(body)[1];
    return { x: v[0] + w[1] * z - w[2] * y, y: v[1] + w[2] * x - w[0] * z, z: v[2] + w[0] * y - w[1] * x };
  }

  /** A container has no material, so its first part stands for it. */
  private materialOf(shape: HP_ShapeId): { friction: number; rule: number } {
    const { havok } = this;
    if (havok.HP_Shape_GetType(shape)[1] === havok.ShapeType.CONTAINER) {
      const empty = havok.HP_Shape_GetNumChildren(shape)[1] === 0;
      return empty ? { friction: 0.5, rule: 0 } : this.materialOf(havok.HP_Shape_GetChildShape(shape, 0)[1]);
    }
    // A shape that was never given a material may have no valid rule.
    const [friction, , , rule] = havok.HP_Shape_GetMaterial(shape)[1];
    return { friction, rule: numberOf(rule ?? havok.MaterialCombine.GEOMETRIC_MEAN) };
  }

  private frictionOf(own: HP_ShapeId, other: HP_ShapeId): number {
    const { MaterialCombine: rules } = this.havok;
    const materials = [own, other].map((shape) => this.materialOf(shape));
    const [a, b] = materials.map(({ friction }) => friction);
    const rule = Math.max(...materials.map(({ rule }) => rule));
    if (rule === numberOf(rules.MINIMUM)) return Math.min(a, b);
    if (rule === numberOf(rules.MAXIMUM)) return Math.max(a, b);
    if (rule === numberOf(rules.MULTIPLY)) return a * b;
    return rule === numberOf(rules.ARITHMETIC_MEAN) ? (a + b) / 2 : Math.sqrt(a * b);
  }

  private centerOf(body: HP_BodyId): Vec3 {
    const [place, [x, y, z, w]] = this.havok.HP_Body_GetQTransform(body)[1];
    const arm = rotate({ x, y, z, w }, vectorOf(this.havok.HP_Body_GetMassProperties(body)[1][0]));
    return { x: place[0] + arm.x, y: place[1] + arm.y, z: place[2] + arm.z };
  }

  private findWorld(body: HP_BodyId): boolean {
    const { havok, buffer, world } = this;
    havok._HP_Body_GetWorld(body[0], buffer);
    const low = havok.HEAPU32[buffer >> 2];
    const high = havok.HEAPU32[(buffer >> 2) + 1];
    if (low === 0 && high === 0) return false;
    if (low !== world.low || high !== world.high)
      Object.assign(world, { low, high, id: (BigInt(high) << 32n) | BigInt(low) });
    return true;
  }

  private take(first: number, out: Vec3): void {
    const floats = this.havok.HEAPF32;
    const at = (this.buffer >> 2) + first;
    out.x = floats[at];
    out.y = floats[at + 1];
    out.z = floats[at + 2];
  }
}

/** The module's enums are objects, though they are declared as numbers. */
function numberOf(member: unknown): number {
  return (member as { value: number }).value;
}
