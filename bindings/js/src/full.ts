// Cloth and gyroscopes, which need a larger module. Call this `init` in the place of the package's own.
//
//   import { init } from "aerobake/full";
import { core } from "./core.js";
import { fullHost } from "./full_host.js";
import { besideScripts, loadOnce, type ModuleSource } from "./loading.js";

export { attachCloth, Cloth, type ClothOptions, type ClothState } from "./cloth.js";

/** Loads the full runtime, once. `source` is needed only where `aerobake_full.wasm` does not lie beside this file. */
export async function init(source?: ModuleSource): Promise<void> {
  await loadOnce(source ?? besideScripts(new URL("./aerobake_full.wasm", import.meta.url)), fullHost);
  if (!("aerobake_step_cloth" in core.calls))
    throw new Error('aerobake.wasm is loaded, and not aerobake_full.wasm; call the `init` of "aerobake/full" first');
}
