// Serves the working folder with Vite, in development and built. It prints what the page should show and both
// addresses, and ends with its input.
import { init } from "aerobake";
import { build, createServer, preview } from "vite";
import { drag } from "./drag.mjs";

await init();
const where = { host: "127.0.0.1" };
await build({ logLevel: "error" });
const development = await (await createServer({ logLevel: "error", server: where })).listen();
const built = await preview({ logLevel: "error", preview: where });
console.log(String(drag()), development.resolvedUrls.local[0], built.resolvedUrls.local[0]);
process.stdin.on("end", () => process.exit()).resume();
