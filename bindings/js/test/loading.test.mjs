// These run in order, since a process loads the module once.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Bank, init, Status, version } from "aerobake";
import * as full from "aerobake/full";

const module = pathToFileURL(createRequire(import.meta.url).resolve("aerobake/aerobake.wasm"));

test("a server's index page is named as such", async (context) => {
  const server = createServer((_, response) => response.setHeader("connection", "close").end("<!doctype html>"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close());
  await assert.rejects(
    init(`http://127.0.0.1:${server.address().port}/aerobake.wasm`),
    /aerobake\.wasm is no WebAssembly.*index page.*pass its URL to init/,
  );
  await assert.rejects(init(new Uint8Array(2)), /no WebAssembly/);
});

test("a file's address may be a string", async () => {
  await init(module.href);
  assert.match(version(), /^\d+\.\d+\.\d+$/);
});

test("what needs the full module says so", async () => {
  await assert.rejects(full.init(), /"aerobake\/full" first/);
  assert.throws(() => new full.Cloth(4), /"aerobake\/full" before/);
});

test("a full heap is the runtime's error, and the package goes on", async () => {
  const { core } = await import(new URL("core.js", module));
  // These are never written, so they take none of the machine's memory.
  const blocks = [];
  const outOfMemory = { name: "AerobakeError", status: Status.outOfMemory };
  for (const size of [2 ** 27, 2 ** 20, 2 ** 12])
    assert.throws(() => {
      for (;;) blocks.push(core.allocate(size));
    }, outOfMemory);
  assert.ok(blocks.every((address) => address > 0));
  const bytes = readFileSync(process.env.BANK);
  assert.throws(() => new Bank(bytes), outOfMemory);
  core.calls.free(blocks[0]);
  assert.ok(new Bank(bytes).find("crate"));
});
