// A throw in an engine goes about as it does in `aerobake simulate`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import RAPIER from "@dimforge/rapier3d-compat";
import { init } from "aerobake/full";
import { BabylonRig } from "./rigs/babylon.mjs";
import { HavokRig } from "./rigs/havok.mjs";
import { RapierRig } from "./rigs/rapier.mjs";

await init();
const { bake, distance, near, sample, vec } = await import("./support.mjs");

const bank = bake(sample("frisbee.obj"), sample("boomerang.obj"));
const throws = {
  frisbee: { mass: 0.175, rotation: [0, 0, 0.07, 0.998], velocity: [14, 1, 0], spin: [7.7, -54.5, 0] },
  boomerang: {
    mass: 0.1,
    rotation: [-0.573, -0.025, 0.036, 0.818],
    velocity: [24.9, 2.2, 0],
    spin: [-1.9, 22.1, -61.1],
  },
};

function launch(rig, name) {
  const { mass, rotation, velocity, spin } = throws[name];
  const shape = bank.get(name);
  const { size, origin, centroid, inertiaPerKg } = shape.info;
  const center = vec(centroid.x - origin.x, centroid.y - origin.y, centroid.z - origin.z);
  const moments = [inertiaPerKg.xx, inertiaPerKg.yy, inertiaPerKg.zz];
  const turn = rotation.map((part) => part / Math.hypot(...rotation));
  const body = rig.add(size, mass, vec(), { center, moments, rotation: turn });
  rig.air.attach(body, shape);
  rig.setMotion(body, vec(...velocity), vec(...spin));
  return body;
}

/** Where it is after two seconds. */
function simulated(name) {
  const { xx, yy, zz } = bank.get(name).info.inertiaPerKg;
  const inertia = [xx, yy, zz].map((moment) => moment * throws[name].mass);
  const flags = Object.entries({ ...throws[name], inertia, body: name, position: "0,0,0", seconds: 2 });
  const words = ["simulate", bank.path, ...flags.map(([flag, value]) => `--${flag}=${value}`)];
  const last = execFileSync(process.env.AEROBAKE, words).toString().trim().split("\n").at(-1);
  return vec(...last.split(",").slice(1, 4).map(Number));
}

for (const name of Object.keys(throws)) {
  for (const Rig of [RapierRig, HavokRig, BabylonRig]) {
    test(`a ${name} in ${Rig.name} ends within half a metre of its simulation`, () => {
      const rig = new Rig();
      const body = launch(rig, name);
      rig.run(2);
      const miss = distance(rig.position(body), simulated(name));
      assert.ok(miss < 0.5, `${miss} m`);
      rig.close();
    });
  }
}

test("between Rapier's steps a gyroscope has its true spin, so a rollback gives the same bits", () => {
  const rig = new RapierRig();
  const { handle } = launch(rig, "boomerang");
  rig.run(0.2);
  assert.ok(distance(rig.spin(rig.world.getRigidBody(handle)), vec()) > 55);
  const saved = { world: rig.world.takeSnapshot(), air: rig.air.save() };
  const play = () => {
    rig.run(0.5);
    return rig.position(rig.world.getRigidBody(handle));
  };
  const first = play();
  rig.world = RAPIER.World.restoreSnapshot(saved.world);
  rig.air.moveTo(rig.world);
  rig.air.restore(saved.air);
  assert.deepEqual(play(), first);
  rig.close();
});

for (const Rig of [RapierRig, HavokRig]) {
  test(`a frisbee lands and comes to rest in ${Rig.name}`, () => {
    const rig = new Rig();
    rig.add(vec(900, 2, 900), 0, vec(0, -2.3, 0));
    const body = launch(rig, "frisbee");
    rig.run(15);
    near(rig.position(body).y, -1.3, 0.05);
    assert.ok(distance(rig.spin(body), vec()) < 0.1);
    rig.close();
  });
}
