import assert from "node:assert/strict";
import { test } from "node:test";
import { Air, Presence, Status, WindField } from "aerobake";
import { attachCloth, Cloth, init } from "aerobake/full";
import { PointEngine } from "./rigs/points.mjs";

await init();
const { near, vec } = await import("./support.mjs");

const dt = 1 / 60;
/** A level square metre. */
const square = (inverseMass) => ({
  position: Float32Array.of(0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1),
  velocity: new Float32Array(12),
  inverseMass: new Float32Array(4).fill(inverseMass),
  indices: Uint16Array.of(0, 1, 2, 0, 2, 3),
});
const meanY = (vectors) => (vectors[1] + vectors[4] + vectors[7] + vectors[10]) / 4;

/** One cloth of 0.2 kg, whose threads keep it level. */
class TarpaulinEngine {
  mesh = square(20);
  speed = 0;

  presence = () => Presence.awake;
  describeCloth = () => ({ vertexCount: 4, indices: this.mesh.indices });
  push = () => assert.fail("a cloth is pushed by its vertices");
  height = 0;

  read(_, body) {
    body.position.y = this.height;
    body.velocity.y = this.speed;
    body.gravity.y = -9.81;
    body.inverseMass = 5;
  }

  readVertex(_, index, vertex) {
    Object.assign(vertex.position, vec(...this.mesh.position.subarray(3 * index, 3 * index + 3)));
    Object.assign(vertex.velocity, vec(0, this.speed, 0));
    vertex.inverseMass = 20;
  }

  pushVertex(_, __, change) {
    this.speed += change.y / 4;
  }

  run(air, ticks) {
    for (let tick = 0; tick < ticks; ++tick) {
      air.step(tick * dt, dt);
      this.speed -= 9.81 * dt;
      this.height += this.speed * dt;
    }
  }
}

test("a square that is held across the wind has a drag coefficient of 1.17", () => {
  const dragOf = (state) => {
    const [change, impulse] = [new Float32Array(12).fill(1), new Float32Array(12)];
    new Cloth(4).step({ ...square(0), ...state }, dt, change, impulse);
    assert.ok(change.every((part) => part === 0));
    return (4 * meanY(impulse)) / dt / (0.5 * 1.225 * 100);
  };
  const wind = vec(0, 10, 0);
  near(dragOf({ wind }), 1.17, 0.05);
  assert.equal(dragOf({ wind: Float32Array.from({ length: 12 }, (_, i) => (i % 3 === 1 ? 10 : 0)) }), dragOf({ wind }));
  near(dragOf({ wind, density: 2.45, dragScale: 2 }) / dragOf({ wind }), 4, 0.01);
  near(dragOf({ wind, closed: true }), 0.5, 0.03);
  assert.equal(dragOf({}), 0);
});

test("a level tarpaulin of 0.2 kg/m² falls at 1.65 m/s in the game's own solver", () => {
  const [cloth, state, change] = [new Cloth(4), square(20), new Float32Array(12)];
  for (let tick = 0; tick < 120; ++tick) {
    cloth.step(state, dt, change);
    const speed = meanY(state.velocity) + meanY(change) - 9.81 * dt;
    for (let i = 1; i < 12; i += 3) state.velocity[i] = speed;
  }
  near(meanY(state.velocity), -1.65, 0.08);
  assert.ok(cloth.memory.some((value) => value !== 0));
});

test("an attached cloth falls as fast, and feels the air's wind", () => {
  const engine = new TarpaulinEngine();
  const air = new Air(engine, { wind: new WindField() });
  attachCloth(air, 0);
  engine.run(air, 120);
  near(engine.speed, -1.65, 0.08);
  near(air.lastLoad(0).wrench.force.y, 0.2 * 9.81, 0.1);
  air.wind.add({ kind: "ambient", velocity: vec(0, 5, 0) });
  engine.run(air, 120);
  near(engine.speed, 5 - 1.65, 0.08);
  assert.deepEqual([air.detach(0), air.attachedCount], [true, 0]);
});

test("errors name what a cloth lacks", () => {
  const cloth = new Cloth(4);
  assert.throws(() => new Cloth(-1), /number of vertices/);
  assert.throws(() => new Cloth(5).step(square(1), dt), /position has 12 numbers, and needs 15/);
  assert.throws(() => cloth.step({ ...square(1), velocity: undefined }, dt), /needs position, velocity/);
  assert.throws(() => cloth.step({ ...square(1), indices: new Uint32Array(4) }, dt), /three for each/);
  const air = new Air(new PointEngine(1));
  assert.throws(() => attachCloth(air, 0), { status: Status.invalidArgument, message: /describeCloth/ });
  assert.equal(air.detach(0), false);
});
