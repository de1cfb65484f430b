// Finds how bodies fall, on other threads: a fracture set takes seconds, and the page must stay quick.
import { loadChunk } from "../data/chunks";
import { sequence } from "../data/series";
import type { Report } from "../data/types";
import type { Exports } from "./runtime";

export interface FallRequest {
  /** In its asset's own bank. */
  index: number;
  mass: number;
  /** The fall comes as near to this as may be. At 0 it is that of the body as it is. */
  speed: number;
  drops: number;
}

export interface Fall {
  dragScale: number;
  mean: number;
  slowest: number;
  fastest: number;
}

interface Job {
  module: Uint8Array<ArrayBuffer>;
  bank: Uint8Array;
  requests: FallRequest[];
}

/** Runs in a worker as its own source text, so it can use nothing from outside itself. */
function findFalls({ data: { module, bank, requests } }: MessageEvent<Job>): void {
  const system = new Proxy({}, { get: () => () => reportError(new Error("The runtime has run out of memory.")) });
  const instance = new WebAssembly.Instance(new WebAssembly.Module(module), { wasi_snapshot_preview1: system });
  const calls = instance.exports as unknown as Exports;
  calls._initialize();
  const bytes = calls.reserve(Math.ceil(bank.length / 8));
  new Uint8Array(calls.memory.buffer, bytes).set(bank);
  const opened = calls.openBank(bank.length);
  for (const { index, mass, speed, drops } of requests) {
    const found = calls.findFall(opened, index, mass, speed, drops);
    const [dragScale, mean, slowest, fastest] = new Float64Array(calls.memory.buffer, found, 4);
    postMessage({ dragScale, mean, slowest, fastest });
  }
}

/** Gives nothing if it is stopped. `progress` is told how many falls have been found. */
export async function searchFalls(
  report: Report,
  asset: number,
  requests: FallRequest[],
  stop: AbortSignal,
  progress: (found: number) => void,
): Promise<Fall[] | undefined> {
  const chunks = [report.module, report.assets[asset].bank].map((chunk) => loadChunk(chunk ?? 0));
  const [module, bank] = (await Promise.all(chunks)).map(({ packed }) => packed.slice());
  if (stop.aborted) return undefined;
  const source = `data:text/javascript,${encodeURIComponent(`onmessage = ${findFalls}`)}`;
  const threads = Math.min(navigator.hardwareConcurrency, Math.ceil(requests.length / 12), 8);
  const workers = sequence(threads).map(() => new Worker(source));
  const falls: Fall[] = [];
  let found = 0;
  try {
    return await new Promise((resolve, reject) => {
      stop.addEventListener("abort", () => resolve(undefined));
      for (const [first, worker] of workers.entries()) {
        let next = first;
        worker.onerror = ({ message }) => reject(new Error(message));
        worker.onmessage = ({ data }) => {
          falls[next] = data;
          next += threads;
          progress(++found);
          if (found === requests.length) resolve(falls);
        };
        worker.postMessage({ module, bank, requests: requests.filter((_, i) => i % threads === first) } as Job);
      }
    });
  } finally {
    for (const worker of workers) worker.terminate();
  }
}
