// Has the compiler hold each struct of src/generated to the C headers in INCLUDE.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

const root = pathToFileURL(createRequire(import.meta.url).resolve("aerobake/package.json"));
const generated = (name) => import(new URL(`dist/generated/${name}.js`, root));
const structs = { ...(await generated("structs")), ...(await generated("full_structs")) };

test("every field lies where the compiler puts it", () => {
  const lines = ['#include "aerobake/air.h"', '#include "aerobake/cloth.h"'];
  for (const { name, size, at } of Object.values(structs)) {
    lines.push(`_Static_assert(sizeof(aerobake_${name}) == ${size}, "");`);
    for (const [key, offset] of Object.entries(at)) {
      const field = key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
      lines.push(`_Static_assert(offsetof(aerobake_${name}, ${field}) == ${offset}, "");`);
    }
  }
  assert.ok(lines.length > 200);
  const flags = ["--target=wasm32", "-ffreestanding", "-fsyntax-only", `-I${process.env.INCLUDE}`, "-xc", "-"];
  const { status, stderr } = spawnSync("clang", flags, { input: lines.join("\n"), encoding: "utf8" });
  assert.equal(status, 0, stderr);
});
