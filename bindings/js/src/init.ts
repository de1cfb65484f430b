import { host } from "./host.js";
import { besideScripts, loadOnce, type ModuleSource } from "./loading.js";

/** Loads the runtime, once. `source` is needed only where `aerobake.wasm` does not lie beside this file. */
export function init(source?: ModuleSource): Promise<void> {
  return loadOnce(source ?? besideScripts(new URL("./aerobake.wasm", import.meta.url)), host);
}
