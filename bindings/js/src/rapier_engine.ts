// Rapier's bodies, as an `Air` needs them. Its builds differ in name alone, so one lends its types to all.
import type * as Rapier from "@dimforge/rapier3d-compat";
import {
  type Engine,
  type EngineBody,
  type EngineDamping,
  type EngineHit,
  type EnginePush,
  type EngineShape,
  Presence,
} from "./engine.js";
import { RapierStep } from "./rapier_step.js";
import { boxBetween, dot, inverse, rotate, unitAxes, zero } from "./turning.js";
import { type Quat, type Vec3, Vector } from "./types.js";

type RigidBody = Rapier.RigidBody;

/** How far a shape reaches along a unit direction of its own frame. */
function reachOf(shape: Rapier.Shape, direction: Vec3): number {
  const { vertices, borderRadius = 0 } = shape as { vertices?: Float32Array; borderRadius?: number };
  let reach = -Infinity;
  if (vertices) {
    for (let i = 0; i < vertices.length; i += 3)
      reach = Math.max(
        reach,
        vertices[i] * direction.x + vertices[i + 1] * direction.y + vertices[i + 2] * direction.z,
      );
    return reach + borderRadius;
  }
  // Its nearest point to one that is far away. Floats blur that, so the second try comes as close as it may.
  for (let pass = 0, far = 1000; pass < 2; ++pass) {
    const point = { x: direction.x * far, y: direction.y * far, z: direction.z * far };
    const nearest = shape.projectPoint(zero, { ...zero, w: 1 }, point, true).point;
    reach = Math.max(reach, dot(nearest, direction));
    far = 200 * Math.sqrt(dot(nearest, nearest));
  }
  return reach;
}

/** @internal */
export class RapierEngine implements Engine<RigidBody> {
  private readonly scratch = new Vector();
  private readonly ray: Rapier.Ray;
  private readonly coming = new RapierStep();
  private jointCount = 0;
  private readonly countJoint = () => ++this.jointCount;
  /** Rapier's own calls make and free one of these each. */
  readonly raw: ReturnType<typeof Rapier.VectorOps.intoRaw>;

  constructor(
    private readonly rapier: typeof Rapier,
    public world: Rapier.World,
  ) {
    this.ray = new rapier.Ray(zero, zero);
    this.raw = rapier.VectorOps.intoRaw(zero);
  }

  key(body: RigidBody): number {
    if (typeof body?.handle !== "number") throw new TypeError("a RigidBody is needed, as world.createRigidBody gives");
    return body.handle;
  }

  identify(body: RigidBody): number {
    return body.handle;
  }

  presence(body: RigidBody): Presence {
    // A world that is freed has no set of bodies.
    if (!this.world.bodies || !body.isValid()) return Presence.destroyed;
    if (!body.isDynamic() || !body.isEnabled()) return Presence.idle;
    return body.isSleeping() ? Presence.asleep : Presence.awake;
  }

  read(body: RigidBody, out: EngineBody): void {
    body.worldCom(out.position);
    body.rotation(out.rotation);
    body.linvel(out.velocity);
    body.angvel(out.spin);
    body.invPrincipalInertia(out.inverseInertia);
    body.principalInertiaLocalFrame(out.principalAxes);
    // A locked axis has no inverse mass.
    const ease = body.effectiveInvMass(this.scratch);
    const { gravity } = this.world;
    const scale = body.gravityScale();
    out.inverseMass = Math.max(ease.x, ease.y, ease.z);
    out.gravity.x = ease.x > 0 ? gravity.x * scale : 0;
    out.gravity.y = ease.y > 0 ? gravity.y * scale : 0;
    out.gravity.z = ease.z > 0 ? gravity.z * scale : 0;
  }

  push(body: RigidBody, push: EnginePush): void {
    if (this.isLink(body)) {
      this.coming.pushLink(this.world, body, push);
    } else {
      const set = this.world.bodies.raw;
      set.rbApplyImpulse(body.handle, this.toRaw(push.linear), false);
      set.rbApplyTorqueImpulse(body.handle, this.toRaw(push.angular), false);
    }
    if (push.keepAwake) body.wakeUp();
  }

  wake(body: RigidBody): void {
    body.wakeUp();
  }

  describe(body: RigidBody, baked: Quat): EngineShape | undefined {
    body.recomputeMassPropertiesFromColliders();
    const colliders = Array.from({ length: body.numColliders() }, (_, i) => body.collider(i));
    // The colliders of a body that is disabled all count as disabled too.
    const solids = colliders.filter((collider) => !collider.isSensor() && (collider.isEnabled() || !body.isEnabled()));
    if (solids.length === 0) return undefined;
    const center = body.localCom();
    const reach = (direction: Vec3) =>
      solids.reduce((most, collider) => {
        const own = rotate(inverse(collider.rotationWrtParent() ?? { ...zero, w: 1 }), direction);
        return Math.max(most, dot(collider.translationWrtParent() ?? zero, direction) + reachOf(collider.shape, own));
      }, -Infinity) - dot(center, direction);
    const [x, y, z] = unitAxes.map((axis) => {
      const along = rotate(baked, axis);
      return { high: reach(along), low: -reach({ x: -along.x, y: -along.y, z: -along.z }) };
    });
    return boxBetween(x, y, z);
  }

  exchangeDamping(body: RigidBody, { linear, angular }: EngineDamping): EngineDamping {
    const was = { linear: body.linearDamping(), angular: body.angularDamping() };
    body.setLinearDamping(linear);
    body.setAngularDamping(angular);
    return was;
  }

  inheritMotion(piece: RigidBody, whole: RigidBody): void {
    piece.setLinvel(whole.velocityAtPoint(piece.worldCom()), true);
    piece.setAngvel(whole.angvel(), true);
  }

  castRay(body: RigidBody | undefined, from: Vec3, direction: Vec3, length: number): EngineHit<RigidBody> | undefined {
    const own = body && body.numColliders() > 0 ? body.collider(0) : undefined;
    this.ray.origin = from;
    this.ray.dir = direction;
    const flags = this.rapier.QueryFilterFlags.EXCLUDE_SENSORS;
    const hit = this.world.castRayAndGetNormal(this.ray, length, true, flags, own?.collisionGroups(), undefined, body);
    if (!hit) return undefined;
    const obstacle = hit.collider.parent() ?? undefined;
    return {
      distance: hit.timeOfImpact,
      normal: hit.normal,
      friction: own ? this.frictionOf(own, hit.collider) : 0,
      velocity: obstacle?.velocityAtPoint(this.ray.pointAt(hit.timeOfImpact)) ?? zero,
      obstacle,
    };
  }

  /** Rapier's own term cannot be turned off, so `turn` gives it a spin that the term leaves alone. */
  exchangeGyroscopic(body: RigidBody): number | undefined {
    const { m11, m22, m33 } = body.effectiveWorldInvInertia();
    const { x, y, z } = body.effectiveInvMass(this.scratch);
    return Math.min(m11, m22, m33, x, y, z) > 0 && !this.isLink(body) ? 0 : undefined;
  }

  turn(body: RigidBody, meanSpin: Vec3, _finalSpin: Vec3, dt: number): void {
    this.coming.turn(this.world, body, meanSpin, dt);
  }

  private isLink(body: RigidBody): boolean {
    const joints = this.world.multibodyJoints;
    this.jointCount = 0;
    if (joints.len() > 0) joints.forEachJointHandleAttachedToRigidBody(body.handle, this.countJoint);
    return this.jointCount > 0;
  }

  private frictionOf(own: Rapier.Collider, other: Rapier.Collider): number {
    const rules = this.rapier.CoefficientCombineRule;
    const rule = Math.max(own.frictionCombineRule(), other.frictionCombineRule());
    const a = own.friction();
    const b = other.friction();
    return rule === rules.Min
      ? Math.min(a, b)
      : rule === rules.Multiply
        ? a * b
        : rule === rules.Max
          ? Math.max(a, b)
          : (a + b) / 2;
  }

  private toRaw(vector: Vec3): RapierEngine["raw"] {
    this.raw.x = vector.x;
    this.raw.y = vector.y;
    this.raw.z = vector.z;
    return this.raw;
  }
}
