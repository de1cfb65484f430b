import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import HavokPhysics from "@babylonjs/havok";
import { HavokAir } from "aerobake/havok";
import { boxInertiaPerKg, Rig } from "./rig.mjs";

const wasmBinary = readFileSync(createRequire(import.meta.url).resolve("@babylonjs/havok/lib/esm/HavokPhysics.wasm"));
export const havok = await HavokPhysics({ wasmBinary });

const listOf = ({ x, y, z }) => [x, y, z];
const vectorOf = ([, [x, y, z]]) => ({ x, y, z });

export class HavokRig extends Rig {
  world = havok.HP_World_Create()[1];
  air = new HavokAir(havok);

  constructor() {
    super();
    havok.HP_World_SetGravity(this.world, [0, -9.81, 0]);
  }

  add(
    size,
    mass,
    at,
    { center = { x: 0, y: 0, z: 0 }, upright = false, moments = boxInertiaPerKg(size), rotation = [0, 0, 0, 1] } = {},
  ) {
    const body = havok.HP_Body_Create()[1];
    havok.HP_Body_SetShape(body, havok.HP_Shape_CreateBox([0, 0, 0], [0, 0, 0, 1], listOf(size))[1]);
    havok.HP_Body_SetMotionType(body, mass > 0 ? havok.MotionType.DYNAMIC : havok.MotionType.STATIC);
    const inertia = upright ? [0, 0, 0] : moments;
    if (mass > 0) havok.HP_Body_SetMassProperties(body, [listOf(center), mass, inertia, [0, 0, 0, 1]]);
    havok.HP_Body_SetLinearDamping(body, 0.25);
    havok.HP_Body_SetQTransform(body, [listOf(at), rotation]);
    havok.HP_World_AddBody(this.world, body, false);
    return body;
  }

  join(upper, lower, arm, { lowerArm = { x: 0, y: 0, z: 0 }, hinged = false } = {}) {
    const joint = havok.HP_Constraint_Create()[1];
    havok.HP_Constraint_SetParentBody(joint, upper);
    havok.HP_Constraint_SetChildBody(joint, lower);
    havok.HP_Constraint_SetAnchorInParent(joint, listOf(arm), [0, 0, 1], [0, 1, 0]);
    havok.HP_Constraint_SetAnchorInChild(joint, listOf(lowerArm), [0, 0, 1], [0, 1, 0]);
    for (const axis of ["LINEAR_X", "LINEAR_Y", "LINEAR_Z", ...(hinged ? ["ANGULAR_Y", "ANGULAR_Z"] : [])])
      havok.HP_Constraint_SetAxisMode(joint, havok.ConstraintAxis[axis], havok.ConstraintAxisLimitMode.LOCKED);
    havok.HP_Constraint_SetEnabled(joint, 1);
  }

  remove(body) {
    havok.HP_World_RemoveBody(this.world, body);
  }

  setMotion(body, velocity, spin) {
    havok.HP_Body_SetLinearVelocity(body, listOf(velocity));
    havok.HP_Body_SetAngularVelocity(body, listOf(spin));
  }

  position = (body) => vectorOf(havok.HP_Body_GetPosition(body));
  velocity = (body) => vectorOf(havok.HP_Body_GetLinearVelocity(body));
  spin = (body) => vectorOf(havok.HP_Body_GetAngularVelocity(body));
  damping = (body) => havok.HP_Body_GetLinearDamping(body)[1];
  isAwake = (body) => havok.HP_Body_GetActivationState(body)[1] === havok.ActivationState.ACTIVE;

  update(dt) {
    havok.HP_World_SetIdealStepTime(this.world, dt);
    havok.HP_World_Step(this.world, dt);
  }

  close() {
    this.air.close();
    havok.HP_World_Release(this.world);
  }
}
