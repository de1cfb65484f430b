import RAPIER from "@dimforge/rapier3d-compat";
import { RapierAir } from "aerobake/rapier";
import { boxInertiaPerKg, Rig } from "./rig.mjs";

await RAPIER.init();

export class RapierRig extends Rig {
  world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  air = new RapierAir(RAPIER, this.world);

  /** A box. One of no mass is static. */
  add(
    size,
    mass,
    at,
    { center = { x: 0, y: 0, z: 0 }, upright = false, moments = boxInertiaPerKg(size), rotation = [0, 0, 0, 1] } = {},
  ) {
    const kind = mass > 0 ? RAPIER.RigidBodyDesc.dynamic() : RAPIER.RigidBodyDesc.fixed();
    kind.setRotation(new RAPIER.Quaternion(...rotation));
    if (upright) kind.lockRotations();
    const body = this.world.createRigidBody(kind.setTranslation(at.x, at.y, at.z).setLinearDamping(0.25));
    const [x, y, z] = moments.map((moment) => moment * mass);
    const box = RAPIER.ColliderDesc.cuboid(size.x / 2, size.y / 2, size.z / 2);
    this.world.createCollider(box.setMassProperties(mass, center, { x, y, z }, { x: 0, y: 0, z: 0, w: 1 }), body);
    return body;
  }

  /** A ball joint, or a hinge along z. By default it is at the middle of `lower`. */
  join(upper, lower, arm, { lowerArm = { x: 0, y: 0, z: 0 }, hinged = false } = {}) {
    const { revolute, spherical } = RAPIER.JointData;
    const joint = hinged ? revolute(arm, lowerArm, { x: 0, y: 0, z: 1 }) : spherical(arm, lowerArm);
    this.world.createImpulseJoint(joint, upper, lower, true);
  }

  remove(body) {
    this.world.removeRigidBody(body);
  }

  setMotion(body, velocity, spin) {
    body.setLinvel(velocity, true);
    body.setAngvel(spin, true);
  }

  position = (body) => body.translation();
  velocity = (body) => body.linvel();
  spin = (body) => body.angvel();
  damping = (body) => body.linearDamping();
  isAwake = (body) => !body.isSleeping();

  update(dt) {
    this.world.timestep = dt;
    this.world.step();
  }

  close() {
    this.air.close();
    this.world.free();
  }
}
