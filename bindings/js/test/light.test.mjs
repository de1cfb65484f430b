// Bodies that weigh about as much as the air that they move.
import assert from "node:assert/strict";
import { test } from "node:test";
import { HavokRig } from "./rigs/havok.mjs";
import { RapierRig } from "./rigs/rapier.mjs";
import { bake, near, sample, vec } from "./support.mjs";

const balloon = bake(sample("balloon.obj"), "--gas-density", "0.17").body(0);
const ball = bake(sample("ball.stl")).body(0);

for (const Rig of [RapierRig, HavokRig]) {
  test(`a helium balloon rises in ${Rig.name}`, () => {
    const rig = new Rig();
    const body = rig.add(balloon.info.size, 0.004, vec());
    rig.air.attach(body, balloon);
    const speed = -rig.speedOfFall(body);
    assert.ok(speed > 1.8 && speed < 2.8, `${speed} m/s`);
    rig.close();
  });

  test(`a beach ball starts to fall gently in ${Rig.name}`, () => {
    const rig = new Rig();
    const body = rig.add(vec(0.5, 0.5, 0.5), 0.1, vec());
    rig.air.attach(body, ball, { scale: 0.5 / ball.info.size.x });
    rig.run(1 / 60);
    near(-rig.velocity(body).y * 60, 4.45, 0.1);
    rig.close();
  });
}
