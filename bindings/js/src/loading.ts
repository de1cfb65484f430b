// Finds a WebAssembly module, and makes it the package's one instance.
import { bytesOf, Core, setCore } from "./core.js";

export type ModuleSource = URL | string | Response | BufferSource | WebAssembly.Module;

const remedy = "serve the package's .wasm file, and pass its URL to init";

/** @internal Vite's dev server moves the package's scripts to a folder of its own, and leaves the module behind. */
export function besideScripts(url: URL): URL {
  return new URL(url.href.replace(/\/\.vite\/deps\/(?=[^/]*$)/, "/aerobake/dist/"));
}

async function bytesAt(source: URL | string | Response): Promise<BufferSource> {
  if (/^file:/i.test(String(source))) {
    // By a variable, so that a bundler for browsers leaves it alone.
    const files = "node:fs/promises";
    return (await import(/* webpackIgnore: true */ /* @vite-ignore */ files)).readFile(new URL(source as string));
  }
  const found = source instanceof Response ? source : await fetch(source);
  if (!found.ok) throw new Error(`${found.url} gave status ${found.status}; ${remedy}`);
  return found.arrayBuffer();
}

async function compile(source: ModuleSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  const given = source as URL | string | Response | BufferSource;
  const isAddress = typeof given === "string" || given instanceof URL || given instanceof Response;
  const bytes = bytesOf(isAddress ? await bytesAt(given) : given);
  if (String.fromCharCode(...bytes.subarray(0, 4)) !== "\0asm") {
    const name = (given instanceof Response ? given.url : isAddress && given) || "what init got";
    throw new Error(`${name} is no WebAssembly, and may be a server's index page; ${remedy}`);
  }
  return WebAssembly.compile(bytes as BufferSource);
}

let loading: Promise<void> | undefined;

/** @internal After a failure, the next call tries again. */
export function loadOnce(source: ModuleSource, host: WebAssembly.ModuleImports): Promise<void> {
  loading ??= compile(source)
    .then(async (compiled) => setCore(new Core(await WebAssembly.instantiate(compiled, { host }))))
    .catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
  return loading;
}
