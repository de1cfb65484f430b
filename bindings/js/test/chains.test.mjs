// Four sheets of half a metre hang in a chain from a post, and a gale strikes them broadside.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Body, WindField } from "aerobake";
import { BabylonRig } from "./rigs/babylon.mjs";
import { HavokRig } from "./rigs/havok.mjs";
import { RapierRig } from "./rigs/rapier.mjs";
import { distance, vec } from "./support.mjs";

const size = vec(0.004, 0.5, 0.5);
const sheet = Body.cuboid(size);
const pitch = 0.54;
const paper = 0.02;
const cardboard = 0.15;

/** The highest speed of a sheet over the wind's, and its farthest distance over the chain's length. */
function stream(Rig, { mass, rate, speed, hinged, upright, seconds = 4 }) {
  const rig = new Rig();
  const wind = new WindField();
  wind.add({ kind: "ambient", velocity: vec(0.98 * speed, 0, 0.2 * speed) });
  rig.air.wind = wind;
  rig.rate = rate;
  const post = rig.add(vec(0.01, 0.01, 0.01), 0, vec(0, pitch / 2, 0));
  const links = [0, 1, 2, 3].map((i) => rig.add(size, mass, vec(0, -pitch * (i + 0.5), 0), { upright }));
  for (const [i, link] of links.entries()) {
    rig.join(links[i - 1] ?? post, link, vec(0, -pitch / 2, 0), { lowerArm: vec(0, pitch / 2, 0), hinged });
    rig.air.attach(link, sheet);
  }
  const most = (read) => Math.max(...links.map((link) => distance(read(link), vec())));
  let fastest = 0;
  let farthest = 0;
  rig.eachTick = () => {
    fastest = Math.max(fastest, most(rig.velocity) / speed);
    farthest = Math.max(farthest, most(rig.position) / (4 * pitch));
  };
  rig.run(seconds);
  rig.close();
  wind.close();
  return { fastest, farthest };
}

/** With steps that resolve it, the last sheet cracks like a whip at up to this many times the wind's speed. */
const whip = 2.5;

test("fine steps give the whip's speed", () => {
  const { fastest, farthest } = stream(RapierRig, { mass: paper, rate: 3840, speed: 60, seconds: 0.5 });
  assert.ok(fastest > 0.7 * whip && fastest < whip && farthest < 1, `${fastest}, ${farthest}`);
});

for (const Rig of [RapierRig, HavokRig, BabylonRig]) {
  test(`in ${Rig.name}, a chain holds together and is no faster than that`, () => {
    for (const hinged of [false, true])
      for (const mass of [paper, cardboard])
        for (const rate of [30, 60])
          for (const speed of [10, 30, 60]) {
            const scene = { hinged, mass, rate, speed };
            const { fastest, farthest } = stream(Rig, scene);
            // The air knows of a joint only after two steps, in which the wind may carry a sheet along.
            const reach = 1.5 + (2 * speed) / rate / (4 * pitch);
            assert.ok(fastest < whip && farthest < reach, JSON.stringify({ ...scene, fastest, farthest }));
          }
  });

  test(`in ${Rig.name}, so does one whose sheets cannot turn`, () => {
    const { fastest, farthest } = stream(Rig, { mass: paper, rate: 60, speed: 30, upright: true });
    assert.ok(fastest < whip && farthest < 1.5, `${fastest}, ${farthest}`);
  });
}
