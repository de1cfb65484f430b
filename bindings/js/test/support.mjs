// What the tests share. check.sh names the built command in AEROBAKE, and the bank that it baked in BANK.
// SAMPLES is the folder of the sample assets.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Bank, init } from "aerobake";

await init();

export const bankBytes = readFileSync(process.env.BANK);
export const bank = new Bank(bankBytes);
export const vec = (x = 0, y = 0, z = 0) => ({ x, y, z });

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
export const sample = (name) => join(process.env.SAMPLES, name);

/** Into a new folder within the working one. Returns the file's path. */
export function write(name, content) {
  const path = join(mkdtempSync("made-"), name);
  writeFileSync(path, content);
  return path;
}

/** Runs `aerobake bake`. The bank also has its `path`. */
export function bake(...words) {
  const path = join(mkdtempSync("baked-"), "bank.aero");
  execFileSync(process.env.AEROBAKE, ["bake", "--quiet", "--no-cache", "-o", path, ...words]);
  return Object.assign(new Bank(readFileSync(path)), { path });
}

export function near(value, expected, tolerance) {
  assert.ok(Math.abs(value - expected) <= tolerance, `${value} should be within ${tolerance} of ${expected}`);
}

/** Of a body that does not turn. */
export function terminalSpeed(body, mass) {
  return Math.sqrt((mass * 9.81) / body.force({ velocity: vec(0, -1, 0) }).force.y);
}

/** Numbers from −1 to 1 that are the same in every run. */
export function dice(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 31 - 1;
  };
}

/** Runs the command on rows of numbers, and returns all that it prints. Nine digits name one float. */
export function native(words, rows) {
  const input = rows.map((row) => row.join(" ")).join("\n");
  return Float32Array.from(execFileSync(process.env.AEROBAKE, words, { input }).toString().trim().split(/\s+/), Number);
}
