import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import "@babylonjs/core/Physics/joinedPhysicsEngineComponent.js";
import "@babylonjs/core/Physics/v2/physicsEngineComponent.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { BallAndSocketConstraint, HingeConstraint } from "@babylonjs/core/Physics/v2/physicsConstraint.js";
import { PhysicsShapeBox } from "@babylonjs/core/Physics/v2/physicsShape.js";
import { Scene } from "@babylonjs/core/scene.js";
import { BabylonAir } from "aerobake/babylon";
import { havok } from "./havok.mjs";
import { boxInertiaPerKg, Rig } from "./rig.mjs";

const own = ({ x, y, z }) => new Vector3(x, y, z);
const engine = new NullEngine();

export class BabylonRig extends Rig {
  scene = new Scene(engine);
  plugin = new HavokPlugin(true, havok);

  constructor() {
    super();
    this.scene.enablePhysics(new Vector3(0, -9.81, 0), this.plugin);
    this.air = new BabylonAir(this.plugin);
  }

  add(
    size,
    mass,
    at,
    { center = { x: 0, y: 0, z: 0 }, upright = false, moments = boxInertiaPerKg(size), rotation = [0, 0, 0, 1] } = {},
  ) {
    const node = new TransformNode("box", this.scene);
    node.position = own(at);
    node.rotationQuaternion = Quaternion.FromArray(rotation);
    const body = new PhysicsBody(node, PhysicsMotionType[mass > 0 ? "DYNAMIC" : "STATIC"], false, this.scene);
    body.shape = new PhysicsShapeBox(Vector3.Zero(), Quaternion.Identity(), own(size), this.scene);
    const inertia = upright ? Vector3.Zero() : Vector3.FromArray(moments);
    if (mass > 0)
      body.setMassProperties({ mass, centerOfMass: own(center), inertia, inertiaOrientation: Quaternion.Identity() });
    body.setLinearDamping(0.25);
    return body;
  }

  join(upper, lower, arm, { lowerArm = Vector3.Zero(), hinged = false } = {}) {
    const axis = new Vector3(0, 0, 1);
    const Joint = hinged ? HingeConstraint : BallAndSocketConstraint;
    upper.addConstraint(lower, new Joint(own(arm), own(lowerArm), axis, axis, this.scene));
  }

  remove(body) {
    body.dispose();
  }

  setMotion(body, velocity, spin) {
    body.setLinearVelocity(own(velocity));
    body.setAngularVelocity(own(spin));
  }

  position = (body) => body.transformNode.position.clone();
  velocity = (body) => body.getLinearVelocity();
  spin = (body) => body.getAngularVelocity();
  damping = (body) => body.getLinearDamping();
  isAwake = (body) => havok.HP_Body_GetActivationState(body._pluginData.hpBodyId)[1] === havok.ActivationState.ACTIVE;

  /** As a frame of the scene does it. The air steps by itself. */
  tick() {
    this.scene._advancePhysicsEngineStep(1000 / this.rate);
  }

  close() {
    this.air.close();
    this.scene.dispose();
  }
}
