// What only Rapier has.
import assert from "node:assert/strict";
import { afterEach, beforeEach, test } from "node:test";
import RAPIER from "@dimforge/rapier3d-compat";
import { Bank, Body, Status } from "aerobake";
import { RapierRig } from "./rigs/rapier.mjs";
import { bank, bankBytes, near, terminalSpeed, vec } from "./support.mjs";

const crate = bank.get("crate");
const cube = vec(1, 1, 1);
let rig;
beforeEach(() => {
  rig = new RapierRig();
});
afterEach(() => rig.air.close());

test("a canopy that is a link of a multibody bears its load, and the game's force stays", () => {
  const cloth = Body.cuboid(vec(6, 0, 5));
  const canopy = rig.add(vec(6, 0.05, 5), 3, vec());
  const load = rig.add(vec(0.5, 0.5, 0.5), 87, vec(0, -5, 0));
  rig.air.attach(canopy, cloth);
  rig.air.attach(load, crate, { dragScale: 0 });
  const joint = rig.world.createMultibodyJoint(RAPIER.JointData.spherical(vec(0, -5, 0), vec()), canopy, load, true);
  near(rig.speedOfFall(load) / terminalSpeed(cloth, 90), 1, 0.05);
  near(rig.air.lastLoad(canopy).wrench.force.y / (90 * 9.81), 1, 0.05);

  canopy.addForce(vec(0, 400, 0), true);
  near(rig.speedOfFall(load) / terminalSpeed(cloth, 90 - 400 / 9.81), 1, 0.05);
  assert.deepEqual({ ...canopy.userForce() }, vec(0, 400, 0));
  assert.equal(rig.world.step, RAPIER.World.prototype.step);

  canopy.resetForces(true);
  rig.world.removeMultibodyJoint(joint, true);
  assert.ok(rig.speedOfFall(canopy) < 2 * terminalSpeed(cloth, 3));
});

test("a disabled collider does not shift the body's box", () => {
  const [plain, spare] = [0, 50].map((z) => rig.add(cube, 20, vec(0, 0, z)));
  rig.world
    .createCollider(RAPIER.ColliderDesc.ball(0.5).setTranslation(0, 2, 0).setDensity(0), spare)
    .setEnabled(false);
  for (const body of [plain, spare]) {
    rig.air.attach(body, crate);
    rig.setMotion(body, vec(10, 0, 0), vec());
  }
  rig.run(1 / 60);
  near(rig.air.lastLoad(spare).wrench.torque.z, rig.air.lastLoad(plain).wrench.torque.z, 0.01);
});

test("a body that is disabled as a whole still has its box", () => {
  const pooled = rig.add(vec(50, 50, 50), 20, vec());
  pooled.setEnabled(false);
  rig.run(1 / 60);
  assert.throws(() => rig.air.attach(pooled, crate), { status: Status.shapeMismatch });
});

test("a bank may be closed after the world is freed", () => {
  const level = new Bank(bankBytes);
  const [first, second] = [0, 5].map((x) => rig.add(cube, 20, vec(x, 0, 0)));
  for (const body of [first, second]) rig.air.attach(body, level.get("crate"));
  rig.run(0.1);
  rig.world.free();
  assert.equal(rig.air.detach(first), true);
  level.close();
  assert.equal(rig.air.attachedCount, 0);
});
