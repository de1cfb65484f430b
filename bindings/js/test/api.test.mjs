import assert from "node:assert/strict";
import { test } from "node:test";
import {
  AerobakeError,
  Air,
  Bank,
  Body,
  computeForces,
  computeImpulses,
  Presence,
  Status,
  stepParticles,
  WindField,
} from "aerobake";
import { PointEngine } from "./rigs/points.mjs";
import { bake, bank, bankBytes, near, terminalSpeed, vec, write } from "./support.mjs";

const crate = bank.get("crate");
const falling = { velocity: vec(0, -10, 0) };
const corners = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) => [i & 1, (i >> 1) & 1, i >> 2]);
const faces = [
  0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5,
];

test("a cube has about the published drag, however it is made", () => {
  const published = 0.5 * 1.225 * 100 * 1.05;
  const half = Body.cuboid(vec(0.5, 1, 1));
  const halves = Body.compound([-0.25, 0.25].map((x) => ({ body: half, position: vec(x, 0, 0) })));
  for (const body of [
    crate,
    Body.cuboid(vec(1, 1, 1)),
    Body.convex(corners, faces),
    half.stretched(vec(2, 1, 1)),
    halves,
  ])
    near(body.force(falling).force.y / published, 1, 0.25);
});

test("Kerner's box has the published drag", () => {
  near(Body.kernerBox(vec(1, 2, 3)).force(falling).force.y, 1.225 * 100 * 3, 0.1);
});

test("an acceleration takes the place of gravity", () => {
  const impulseWith = (gravity, acceleration) => {
    const impulse = new Float32Array(3);
    const batch = { bodies: [crate], mass: Float32Array.of(0.02), velocity: Float32Array.of(0, -5, 0), acceleration };
    computeImpulses(batch, { dt: 1 / 60, gravity }, impulse);
    return impulse[1];
  };
  const held = impulseWith(vec(0, -9.81, 0), new Float32Array(3));
  assert.equal(held, impulseWith(vec()));
  assert.notEqual(held, impulseWith(vec(0, -9.81, 0)));
});

test("a batch turns a body about its centroid, with the inertia of its shape", () => {
  const chair = bank.get("chair");
  const { centroid, inertiaPerKg } = chair.info;
  const turnWith = (more) => {
    const angular = new Float32Array(3);
    const batch = { bodies: [chair], mass: Float32Array.of(1), velocity: Float32Array.of(10, 0, 0), ...more };
    computeImpulses(batch, { dt: 1 / 60 }, new Float32Array(3), angular);
    return angular[2];
  };
  const [centerOfMassBody, inertiaBody] = [centroid, inertiaPerKg].map((it) => Float32Array.from(Object.values(it)));
  near(turnWith({}) / turnWith({ centerOfMassBody, inertiaBody }), 1, 1e-3);
});

test("a bank lists its pieces, controls and volumes", () => {
  const pieces = bank.piecesOf(bank.get("wall"));
  near(pieces.reduce((sum, piece) => sum + piece.info.volume, 0) / bank.get("wall").info.volume, 1, 0.01);
  assert.ok(bank.cluster(pieces.slice(0, 20)).force(falling).force.y > 0);
  assert.equal(bank.massOf(crate), 20);
  assert.ok(bank.get("glider").controls.includes("elevator"));
  assert.deepEqual(
    bank.volumes.map(({ name, kind }) => [name, kind]),
    [["tornado/twister", "tornado"]],
  );
  assert.equal(bank.find("crate\0s"), undefined);
});

test("impulses over typed arrays bring a body to its terminal speed", () => {
  const batch = { bodies: [crate, crate], mass: Float32Array.of(20, 0.02), velocity: new Float32Array(6) };
  const impulse = new Float32Array(6);
  for (let tick = 0; tick < 900; ++tick) {
    computeImpulses(batch, { dt: 1 / 60 }, impulse);
    for (const i of [0, 1]) batch.velocity[3 * i + 1] += impulse[3 * i + 1] / batch.mass[i] - 9.81 / 60;
  }
  for (const [i, mass] of batch.mass.entries()) {
    // A cube of a metre carries 1.64 m³ of air, so the light one is not quite there after 15 s.
    const terminal = terminalSpeed(crate, mass);
    const expected = terminal * Math.tanh((mass * 9.81 * 15) / ((mass + 1.64 * 1.225) * terminal));
    near(-batch.velocity[3 * i + 1] / expected, 1, 0.005);
  }
});

test("a raindrop of 3 mm falls within a tenth of Gunn and Kinzer's 8.06 m/s, and drifts with the wind", () => {
  const wind = new WindField();
  wind.add({ kind: "ambient", velocity: vec(5, 0, 0) });
  const rain = {
    particle: { mass: 14.1e-6, radius: 0.0015 },
    position: new Float32Array(3),
    velocity: new Float32Array(3),
    wind,
  };
  for (let tick = 0; tick < 600; ++tick) stepParticles(rain, 0, { dt: 1 / 60 });
  near(rain.velocity[0], 5, 0.01);
  near(rain.velocity[1], -8.06, 0.8);
});

test("a grain of dust sinks at Stokes's speed for the viscosity that it is given", () => {
  const particle = { mass: 1e-12, radius: 5e-6 };
  for (const viscosity of [undefined, 1e-4]) {
    const dust = { particle, position: new Float32Array(3), velocity: new Float32Array(3), viscosity };
    for (let tick = 0; tick < 60; ++tick) stepParticles(dust, 0, { dt: 1 / 60 });
    const stokes = (particle.mass * 9.81) / (6 * Math.PI * (viscosity ?? 1.789e-5) * particle.radius);
    near(-dust.velocity[1] / stokes, 1, 0.03);
  }
});

test("roughness brings a ball's drag crisis sooner, and a thicker air puts it off", () => {
  // At a Reynolds number of 150,000, Achenbach's polished ball has a drag coefficient of 0.5, and his rough ones 0.1 to 0.4.
  const dragOf = (roughness, viscosity = 1.789e-5) => {
    const ball = bake(write("ball.aero.toml", `[[body]]\n[[body.sphere]]\nradius = 0.1\nroughness = ${roughness}`));
    const { force } = ball.body(0).force({ velocity: vec(0, -11, 0), primitives: { viscosity } });
    return force.y / (0.5 * 1.225 * 11 ** 2 * Math.PI * 0.1 ** 2);
  };
  near(dragOf(0), 0.5, 0.05);
  near(dragOf(0.001), 0.25, 0.15);
  near(dragOf(0.001, 1e-4), 0.5, 0.05);
});

test("every kind of volume blows, and a saved field comes back", () => {
  const point = vec(1, 5, 0);
  const line = { start: vec(-20, 6, 0), end: vec(20, 6, 0), radius: 9, speed: 20 };
  const breeze = { kind: "ambient", velocity: vec(10, 0, 0), profile: [[0, 1]], gust: { strength: 0.1 } };
  for (const description of [
    breeze,
    { kind: "storm", radius: 50, height: 50, velocity: vec(20, 0, 0) },
    { kind: "tornado", height: 100, radius: [[0, 30]], upSpeed: 20, orbits: [{ radius: 1, period: 9 }] },
    { kind: "tunnel", points: [line.start, line.end].map((position) => ({ position, radius: 9, speed: 20 })) },
    { kind: "vortex", ...line, coreRadius: 1 },
    { kind: "jet", ...line },
    { kind: "blast", center: vec(), radius: 30, speed: 50, duration: 1, birth: 0.9 },
    { kind: "shelter", center: vec(-5, 5, 0), size: vec(4, 10, 10) },
    { kind: "terrain", base: vec(-10, 0, -10), spacing: 20, heights: [-9, 9, -9, 9], columns: 2, rows: 2 },
  ]) {
    const field = new WindField();
    field.add(breeze);
    const before = field.sample(1, point);
    const volume = field.add(description);
    const after = field.sample(1, point);
    assert.notDeepEqual(after, before, description.kind);
    const saved = field.save();
    volume.remove();
    assert.deepEqual(field.sample(1, point), before);
    assert.throws(() => volume.setMask(1), AerobakeError);
    field.restore(saved);
    assert.deepEqual(field.sample(1, point), after);
    volume.setMask(1);
    field.close();
  }
});

test("errors have the runtime's text", () => {
  const damaged = Uint8Array.from(bankBytes);
  damaged[damaged.length >> 1] ^= 1;
  assert.throws(() => new Bank(damaged), { name: "AerobakeError", message: /checksum/ });
  assert.throws(() => new Bank(bankBytes.subarray(0, 999)), AerobakeError);
  assert.throws(() => new Bank("props.aero"), /typed array/);
  assert.throws(() => bank.get("create"), /no body "create"/);
  assert.throws(() => Body.convex(corners.with(21, 0.3).with(22, 0.3).with(23, 0.3), faces), /convex/);
  const field = new WindField();
  assert.throws(() => field.add({ kind: "storm", radius: -1, height: 1 }), /storm\.radius/);
  assert.throws(() => field.add({ kind: "storm", radius: 1, hight: 1 }), /no "hight"/);
  assert.throws(() => field.add({ kind: "terrain", spacing: 1, heights: [0], columns: 2, rows: 2 }), /columns × rows/);
  assert.throws(() => field.restore(new Uint8Array(64)), AerobakeError);
  assert.throws(() => computeForces({ bodies: [crate, crate] }, new Float32Array(3)), /needs 6/);
});

test("what is closed cannot be used", () => {
  const level = new Bank(bankBytes);
  const body = level.get("crate");
  const field = new WindField();
  field.addBank(level);
  const air = new Air(new PointEngine(1), { wind: field });
  air.attach(0, body);
  level.close();
  for (const use of [
    () => level.find("crate"),
    () => body.force({}),
    () => air.attach(0, body),
    () => field.addBank(level),
    () => computeForces({ bodies: [body] }, new Float32Array(3)),
  ])
    assert.throws(use, /is closed/);
  assert.equal(air.attachedCount, 0);
  assert.deepEqual(field.sample(0, vec(50, 50, 0)).velocity, vec());
  field.close();
  assert.equal(air.wind, undefined);
  assert.throws(() => field.sample(0, vec()), /is closed/);
  air.step(0, 0.01);
  air.close();
  assert.throws(() => air.step(0, 0.01), /is closed/);
});

test("memory that grows changes nothing", () => {
  const before = crate.force(falling);
  const count = 1_000_000;
  const force = new Float32Array(3 * count);
  const velocity = new Float32Array(3 * count);
  velocity[3 * count - 2] = -10;
  computeForces({ bodies: Array(count).fill(crate), velocity }, force);
  assert.equal(force.at(-2), before.force.y);
  assert.deepEqual(crate.force(falling), before);
});

test("an exception in a callback comes out of the call, and the air goes on", () => {
  const engine = new PointEngine(2);
  const air = new Air(engine);
  for (const handle of [0, 1]) air.attach(handle, crate);
  engine.presence = (handle) => (handle === 0 ? crate.force({}) : Presence.awake);
  assert.throws(() => air.step(0, 0.01), /own callbacks/);
  delete engine.presence;
  engine.velocities.fill(5);
  air.step(0, 0.01);
  assert.ok(engine.velocities.every((speed) => speed < 5));
});

test("an air that is changed from its own callback is busy, and stays as it was", () => {
  const engine = new PointEngine(2);
  const air = new Air(engine);
  air.attach(0, crate);
  for (const change of [
    () => air.detach(0),
    () => air.attach(1, crate),
    () => air.swapBank(bank, bank),
    () => air.close(),
  ]) {
    engine.presence = change;
    assert.throws(() => air.step(0, 0.01), { name: "AerobakeError", status: Status.busy });
    assert.equal(air.attachedCount, 1);
  }
  delete engine.presence;
  assert.deepEqual([air.detach(1), air.detach(0), air.attachedCount], [false, true, 0]);
});
