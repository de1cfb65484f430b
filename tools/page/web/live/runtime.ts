// The runtime, as WebAssembly. module/exports.hpp says what its calls take.
import { loadChunk } from "../data/chunks";
import type { Report } from "../data/types";

type Address = number;

export interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  reserve(count: number): Address;
  openBank(size: number): Address;
  makeWind(axes: Address, winds: Address, only: number): Address;
  freeWind(wind: Address): void;
  sampleWind(wind: Address, time: number): void;
  addBlast(wind: Address, radius: number, speed: number, duration: number, birth: number): number;
  clearYard(bank: Address, wind: Address, start: number): void;
  addWall(porosity: number): void;
  addFlight(index: number, mass: number, dragScale: number): void;
  stepYard(): number;
  sampleLee(): Address;
  readYard(): Address;
  findFall(bank: Address, index: number, mass: number, speed: number, drops: number): Address;
}

export class Runtime {
  private readonly banks = new Map<number, Address>();

  constructor(
    readonly calls: Exports,
    private readonly report: Report,
  ) {}

  /** Sets the numbers for the next call. */
  pass(numbers: ArrayLike<number>): Address {
    const address = this.calls.reserve(numbers.length);
    new Float64Array(this.calls.memory.buffer, address, numbers.length).set(numbers);
    return address;
  }

  take(address: Address, count: number): Float64Array {
    return new Float64Array(this.calls.memory.buffer, address, count).slice();
  }

  /** None if the page had no room for it. */
  async bankOf(asset: number): Promise<Address | undefined> {
    const { bank } = this.report.assets[asset];
    if (bank === null || this.banks.has(asset)) return this.banks.get(asset);
    const { packed } = await loadChunk(bank);
    const bytes = this.calls.reserve(Math.ceil(packed.length / 8));
    new Uint8Array(this.calls.memory.buffer, bytes).set(packed);
    const address = this.calls.openBank(packed.length);
    if (address === 0) throw new Error("A bank in it is damaged. Copy the file again, or write it again.");
    this.banks.set(asset, address);
    return address;
  }
}

let loading: Promise<Runtime | undefined> | undefined;

async function load(report: Report): Promise<Runtime | undefined> {
  if (report.module === null || typeof WebAssembly === "undefined") return undefined;
  const { packed } = await loadChunk(report.module);
  if (!WebAssembly.validate(packed)) return undefined;
  // The C++ library writes only as it gives up.
  const stop = () => {
    throw new Error("The runtime has run out of memory. Load the page again.");
  };
  const system = new Proxy({}, { get: () => stop });
  const { instance } = await WebAssembly.instantiate(packed, { wasi_snapshot_preview1: system });
  const calls = instance.exports as unknown as Exports;
  calls._initialize();
  return new Runtime(calls, report);
}

/** None where the baker or the browser lacks WebAssembly. */
export function loadRuntime(report: Report): Promise<Runtime | undefined> {
  loading ??= load(report);
  return loading;
}

export function whyNoRuntime(report: Report): string {
  return report.module === null
    ? "This aerobake was built without the WebAssembly tools. Install clang, lld, wasi-libc and libc++ for wasm32, and build it again."
    : "This browser has WebAssembly turned off, or lacks its SIMD instructions.";
}
