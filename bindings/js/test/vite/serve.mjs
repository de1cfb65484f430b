// Serves the working folder with Vite, in development and built. It prints both addresses, and ends with its input.
import { build, createServer, preview } from "vite";

const where = { host: "127.0.0.1", port: 0 };
await build({ logLevel: "error" });
const development = await (await createServer({ logLevel: "error", server: where })).listen();
const built = await preview({ logLevel: "error", preview: where });
console.log(development.resolvedUrls.local[0], built.resolvedUrls.local[0]);
process.stdin.on("end", () => process.exit()).resume();
