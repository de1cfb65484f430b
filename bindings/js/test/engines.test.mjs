// The same scenes in each engine.
import assert from "node:assert/strict";
import { afterEach, beforeEach, describe, test } from "node:test";
import RAPIER from "@dimforge/rapier3d-compat";
import { Bank, Body, WindField } from "aerobake";
import { BabylonRig } from "./rigs/babylon.mjs";
import { HavokRig, havok } from "./rigs/havok.mjs";
import { RapierRig } from "./rigs/rapier.mjs";
import { addTornado } from "./rigs/tornado.mjs";
import { bank, bankBytes, near, terminalSpeed, vec } from "./support.mjs";

const crate = bank.get("crate");
const cube = vec(1, 1, 1);
const upright = { upright: true };

for (const Rig of [RapierRig, HavokRig, BabylonRig]) {
  describe(Rig.name, () => {
    let rig;
    let wind;
    beforeEach(() => {
      rig = new Rig();
      wind = new WindField();
      rig.air.wind = wind;
    });
    afterEach(() => {
      rig.close();
      wind.close();
    });
    const attached = (shape, ...box) => {
      const body = rig.add(...box);
      rig.air.attach(body, shape);
      return body;
    };
    const addGround = () => rig.add(vec(900, 2, 900), 0, vec(0, -1, 0));

    test("a crate reaches its terminal speed", () => {
      const speed = rig.speedOfFall(attached(crate, cube, 20, vec(), upright));
      near(speed / terminalSpeed(crate, 20), 1, 0.005);
      // Hoerner gives a cube a drag coefficient of 1.05.
      near(speed / Math.sqrt((20 * 9.81) / (0.5 * 1.225 * 1.05)), 1, 0.08);
    });

    test("a wall shelters a crate and a point until it is filtered out", () => {
      addGround();
      const wall = rig.add(vec(0.3, 4, 40), 0, vec(0, 2, 0));
      const behind = attached(crate, cube, 5, vec(2, 0.5, 0));
      const beside = attached(crate, cube, 5, vec(2, 0.5, 40));
      rig.run(0.1);
      wind.add({ kind: "ambient", velocity: vec(20, 0, 0) });
      rig.run(2);
      near(rig.position(behind).x, 2, 0.01);
      assert.ok(rig.position(beside).x > 10);
      assert.equal(rig.air.lastLoad(behind).openShare, 0);
      near(rig.air.windAt(vec(1, 1, 5)).wind.velocity.x, 0, 0.1);
      near(rig.air.windAt(vec(1, 1, 5), { body: wall, rays: 8 }).wind.velocity.x, 20, 0.1);
      assert.equal(rig.air.attachedCount, 2);
      rig.air.shelterFilter = () => 1;
      rig.run(2);
      assert.ok(rig.position(behind).x > 10);
    });

    test("a crate that flies close behind a larger body is in its wake", () => {
      const lorry = attached(crate, vec(4, 4, 4), 1e6, vec(0, 0, 0));
      const follower = attached(crate, cube, 1e6, vec(4, 0, 0));
      for (const body of [lorry, follower]) rig.setMotion(body, vec(-30, 0, 0), vec());
      rig.run(0.5);
      near(rig.air.lastLoad(follower).wind.velocity.x, -30, 3);
    });

    test("paper neither explodes nor falls asleep in mid air", () => {
      const paper = bank.get("sheet");
      const sheet = attached(paper, vec(0.297, 0.01, 0.21), 0.005, vec(), upright);
      // The engine spreads gravity over its sub-steps, so the way lags the velocity by under half a step's gravity.
      const expected = terminalSpeed(paper, 0.005);
      near(rig.speedOfFall(sheet), expected, 9.81 / 120);
      near(-rig.velocity(sheet).y / expected, 1, 0.01);
      wind.add({ kind: "ambient", velocity: vec(0, 103, 0) });
      rig.run(1);
      near(rig.velocity(sheet).y, 103 - terminalSpeed(paper, 0.005), 0.2);
    });

    test("a canopy bears the load on its joint at any rate", () => {
      const cloth = Body.cuboid(vec(6, 0, 5));
      let x = 0;
      for (rig.rate of [30, 60]) {
        for (const options of [upright, {}]) {
          x += 50;
          const canopy = attached(cloth, vec(6, 0.05, 5), 3, vec(x, 0, 0), options);
          const load = rig.add(vec(0.5, 0.5, 0.5), 87, vec(x, -5, 0));
          // To take the engine's own damping off it.
          rig.air.attach(load, crate, { dragScale: 0 });
          rig.join(canopy, load, vec(0, -5, 0));
          near(rig.speedOfFall(load) / terminalSpeed(cloth, 90), 1, options.upright ? 0.02 : 0.05);
        }
      }
    });

    test("torque is about the engine's centre of mass", () => {
      wind.add({ kind: "ambient", velocity: vec(10, 0, 0) });
      const even = attached(crate, cube, 20, vec());
      const ballasted = attached(crate, cube, 20, vec(0, 0, 9), { center: vec(0, -0.3, 0) });
      rig.run(0.1);
      near(rig.spin(even).z, 0, 0.08);
      assert.ok(rig.spin(ballasted).z < -0.3);
    });

    test("damping is off while a body is attached, and a removed body is left alone", () => {
      const kept = attached(crate, cube, 20, vec(), upright);
      const removed = attached(crate, cube, 20, vec(5, 0, 0));
      assert.equal(rig.damping(kept), 0);
      rig.remove(removed);
      near(rig.speedOfFall(kept) / terminalSpeed(crate, 20), 1, 0.005);
      assert.equal(rig.air.detach(kept), true);
      assert.equal(rig.air.detach(kept), false);
      assert.equal(rig.damping(kept), 0.25);
    });

    test("a storm wakes the bodies that it moves, and no others", () => {
      addGround();
      const light = Array.from({ length: 10 }, (_, i) => attached(crate, cube, 20, vec(0, 0.5, 3 * i)));
      const staying = [attached(crate, cube, 5000, vec(-9, 0.5, 0)), attached(crate, cube, 20, vec(300, 0.5, 0))];
      wind.add({ kind: "ambient", velocity: vec(3, 0, 0) });
      rig.run(8);
      assert.deepEqual([...light, ...staying].filter(rig.isAwake), []);
      wind.add({ kind: "storm", base: vec(0, -5, 0), radius: 100, height: 50, velocity: vec(40, 0, 0) });
      rig.run(0.3);
      for (const body of light) assert.ok(rig.velocity(body).x > 5);
      assert.deepEqual(staying.filter(rig.isAwake), []);
    });

    test("a gale lifts a sheet off the ground", () => {
      addGround();
      const size = vec(1, 0.02, 1);
      const board = attached(Body.cuboid(size), size, 0.5, vec(0, 0.01, 0));
      rig.run(2);
      wind.add({ kind: "ambient", velocity: vec(30, 0, 0) });
      let highest = 0;
      rig.eachTick = () => {
        highest = Math.max(highest, rig.position(board).y);
      };
      rig.run(3);
      assert.ok(highest > 0.2, `${highest} m`);
    });

    test("cartons that a steady wind pins to a wall fall asleep", () => {
      addGround();
      rig.add(vec(2, 20, 90), 0, vec(1.2, 10, 0));
      const size = vec(0.4, 0.4, 0.4);
      const cartons = Array.from({ length: 10 }, (_, i) => attached(Body.cuboid(size), size, 0.5, vec(0, 0.2, i)));
      wind.add({ kind: "ambient", velocity: vec(15, 0, 0) });
      rig.run(10);
      assert.equal(cartons.filter(rig.isAwake).length, 0);
    });

    test("pieces take the whole's motion and its air", () => {
      const half = Body.cuboid(vec(0.5, 1, 1));
      // So heavy that their load is drag alone, with no added mass.
      const whole = rig.add(cube, 2000, vec());
      rig.air.attach(whole, crate, { dragScale: 4 });
      rig.setMotion(whole, vec(0, 0, 3), vec(0, 8, 0));
      const piece = rig.add(half.info.size, 1000, vec(0.25, 0, 0));
      rig.air.breakInto(whole, [{ handle: piece, body: half }]);
      rig.remove(whole);
      assert.equal(rig.air.attachedCount, 1);
      near(rig.velocity(piece).z, 1, 1e-3);
      near(rig.spin(piece).y, 8, 1e-3);
      rig.setMotion(piece, vec(0, -5, 0), vec());
      rig.run(1 / 60);
      near(rig.air.lastLoad(piece).wrench.force.y / half.force({ velocity: vec(0, -5, 0) }).force.y, 4, 0.2);
    });

    test("a static wall breaks into its baked pieces, which the wind carries off", () => {
      const wall = bank.get("wall");
      const whole = attached(wall, wall.info.size, 0, vec(0, 100, 0));
      const pieces = bank.piecesOf(wall).slice(0, 40);
      const made = pieces.map((body, i) => ({ handle: rig.add(body.info.size, 1, vec(0, 100, 2 * i)), body }));
      rig.air.breakInto(whole, made);
      rig.remove(whole);
      wind.add({ kind: "ambient", velocity: vec(30, 0, 0) });
      rig.run(2);
      assert.equal(rig.air.attachedCount, 40);
      for (const { handle } of made) assert.ok(rig.velocity(handle).x > 3 && rig.velocity(handle).x < 33);
    });

    test("a tornado lifts 1,000 pieces, and none goes much faster than its wind of 103 m/s", () => {
      const pieces = addTornado(rig, 1000);
      const speeds = () => pieces.map(rig.velocity).map(({ x, y, z }) => Math.hypot(x, y, z));
      for (let second = 0; second < 4; ++second) {
        rig.run(1);
        assert.ok(Math.max(...speeds()) < 115, `${Math.max(...speeds())} m/s`);
      }
      assert.equal(pieces.filter((piece) => rig.position(piece).y > 100).length, 1000);
    });

    test("closing a bank detaches its bodies", () => {
      const level = new Bank(bankBytes);
      const body = attached(level.get("crate"), cube, 20, vec());
      level.close();
      rig.run(0.1);
      assert.equal(rig.air.attachedCount, 0);
      assert.equal(rig.damping(body), 0.25);
    });
  });
}

test("Havok's materials decide whether a breeze wakes a crate", () => {
  const rig = new HavokRig();
  const { MINIMUM, MAXIMUM } = havok.MaterialCombine;
  rig.add(vec(900, 2, 900), 0, vec(0, -1, 0));
  const crates = [MINIMUM, MAXIMUM].map((rule, i) => {
    const body = rig.add(cube, 40, vec(0, 0.5, 3 * i));
    havok.HP_Shape_SetMaterial(havok.HP_Body_GetShape(body)[1], [0.002, 0.002, 0, rule, rule]);
    rig.air.attach(body, crate);
    return body;
  });
  rig.air.wind = new WindField();
  rig.run(8);
  rig.air.wind.add({ kind: "ambient", velocity: vec(7, 0, 0) });
  rig.run(0.2);
  assert.deepEqual(crates.map(rig.isAwake), [true, false]);
  rig.close();
});

test("after a rollback in Rapier, the same ticks give the same bits", () => {
  const rig = new RapierRig();
  const handles = addTornado(rig, 100).map((piece) => piece.handle);
  rig.run(0.5);
  const saved = { time: rig.time, world: rig.world.takeSnapshot(), air: rig.air.save(), wind: rig.air.wind.save() };
  const play = () => {
    rig.air.wind.find("tornado/twister").move(rig.time, vec(30, 0, 0), vec(5, 0, 0));
    rig.run(0.5);
    return handles.map((handle) => rig.position(rig.world.getRigidBody(handle)));
  };
  const first = play();
  rig.time = saved.time;
  rig.world = RAPIER.World.restoreSnapshot(saved.world);
  rig.air.moveTo(rig.world);
  rig.air.restore(saved.air);
  rig.air.wind.restore(saved.wind);
  assert.deepEqual(play(), first);
  rig.air.detach(rig.world.getRigidBody(handles[0]));
  assert.throws(() => rig.air.restore(saved.air));
  rig.air.restoreMatching(saved.air);
  rig.close();
});
