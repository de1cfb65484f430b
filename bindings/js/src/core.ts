// The one instance of the WebAssembly module, and its memory. No view of that memory leaves the package.
import type { Address, Calls } from "./generated/calls.js";
import { Status } from "./generated/values.js";
import type { Vec3 } from "./types.js";

/** A call that the runtime refused. The message has its cause and its remedy. */
export class AerobakeError extends Error {
  override readonly name = "AerobakeError";

  /** `status` is one of `Status`. */
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

const scratchBytes = 4096;

/** @internal */
export class Core {
  readonly calls: Calls;
  // Memory that grows leaves these empty. So they are renewed after all that may allocate, and nobody keeps one.
  bytes = new Uint8Array();
  u32 = new Uint32Array();
  f32 = new Float32Array();
  f64 = new Float64Array();

  private readonly scratch: Address;
  private used = 0;
  private readonly overflow: Address[] = [];
  private overflowCount = 0;
  private callingBack = false;
  private failed = false;
  private failure: unknown;

  constructor(instance: WebAssembly.Instance) {
    this.calls = instance.exports as unknown as Calls;
    this.calls._initialize();
    this.scratch = this.allocate(scratchBytes);
  }

  renewViews(): void {
    if (this.bytes.length > 0) return;
    const { buffer } = this.calls.memory;
    this.bytes = new Uint8Array(buffer);
    this.u32 = new Uint32Array(buffer);
    this.f32 = new Float32Array(buffer);
    this.f64 = new Float64Array(buffer);
  }

  /** Starts every public call. It ends the life of all that `temporary` gave. */
  begin(): Calls {
    if (this.callingBack)
      throw new AerobakeError(Status.busy, "aerobake was called from one of its own callbacks; call it afterwards");
    while (this.overflowCount > 0) this.calls.free(this.overflow[--this.overflowCount]);
    this.used = 0;
    this.renewViews();
    return this.calls;
  }

  /** Brackets a call that reaches the game's code. */
  beginCallbacks(): void {
    this.callingBack = true;
  }

  /** An exception must not pass through the runtime, so it waits here. */
  hold(error: unknown): void {
    if (!this.failed) this.failure = error;
    this.failed = true;
  }

  endCallbacks(): void {
    this.callingBack = false;
    this.renewViews();
  }

  throwHeld(): void {
    if (!this.failed) return;
    const { failure } = this;
    this.failed = false;
    this.failure = undefined;
    throw failure;
  }

  /** Takes what a call that allocates has given. */
  created(address: Address): Address {
    this.check(address === 0 ? Status.outOfMemory : Status.ok);
    return address;
  }

  allocate(size: number): Address {
    return this.created(size < 2 ** 31 ? this.calls.malloc(Math.max(size, 1)) : 0);
  }

  /** Zeroed, and aligned to 8. */
  temporary(size: number): Address {
    let address = this.scratch + this.used;
    if (this.used + size <= scratchBytes) {
      this.used += (size + 7) & ~7;
    } else {
      address = this.allocate(size);
      this.overflow[this.overflowCount++] = address;
    }
    this.bytes.fill(0, address, address + size);
    return address;
  }

  check(status: number, subject?: string): void {
    this.renewViews();
    if (status === Status.ok) return;
    const text = this.readText(this.calls.aerobake_describe(status));
    throw new AerobakeError(status, subject ? `${subject}: ${text}` : text);
  }

  readText(address: Address): string {
    return new TextDecoder().decode(this.bytes.subarray(address, this.bytes.indexOf(0, address)));
  }

  /** A name with a NUL in it would stand for its start, so it becomes one that nothing has. */
  putText(text: string): Address {
    return this.putBytes(new TextEncoder().encode(text.includes("\0") ? "\0" : `${text}\0`));
  }

  putBytes(bytes: Uint8Array): Address {
    const address = this.temporary(bytes.length);
    this.bytes.set(bytes, address);
    return address;
  }

  /** An `aerobake_input` or an `aerobake_output`. */
  putStrided(first: Address, stride: number): Address {
    const address = this.temporary(8);
    this.u32[address / 4] = first;
    this.u32[address / 4 + 1] = stride;
    return address;
  }

  readVec3(address: Address, to: Vec3): void {
    const { f32 } = this;
    to.x = f32[address >> 2];
    to.y = f32[(address >> 2) + 1];
    to.z = f32[(address >> 2) + 2];
  }

  writeVec3(address: Address, from: Vec3): void {
    const { f32 } = this;
    f32[address >> 2] = from.x;
    f32[(address >> 2) + 1] = from.y;
    f32[(address >> 2) + 2] = from.z;
  }

  readPosition(address: Address, to: Vec3): void {
    const { f64 } = this;
    to.x = f64[address >> 3];
    to.y = f64[(address >> 3) + 1];
    to.z = f64[(address >> 3) + 2];
  }

  writePosition(address: Address, from: Vec3): void {
    const { f64 } = this;
    f64[address >> 3] = from.x;
    f64[(address >> 3) + 1] = from.y;
    f64[(address >> 3) + 2] = from.z;
  }
}

/** @internal */
export let core: Core;

/** @internal */
export function setCore(loaded: Core): void {
  core = loaded;
}

/** @internal */
export function begin(): Calls {
  if (!core) throw new Error("aerobake is not loaded; call `await init()` first");
  return core.begin();
}

/** @internal */
export function bytesOf(source: ArrayBuffer | ArrayBufferView): Uint8Array {
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (typeof source?.byteLength === "number") return new Uint8Array(source);
  throw new TypeError("bytes must be an ArrayBuffer or a typed array; read the file, or await `arrayBuffer()`, first");
}

/** @internal `save` writes a state as the C calls do. */
export function savedBytes(save: (bytes: Address, capacity: number) => number, into?: Uint8Array): Uint8Array {
  const size = save(0, 0);
  const address = core.temporary(size);
  save(address, size);
  const bytes = into && into.length >= size ? into : new Uint8Array(size);
  bytes.set(core.bytes.subarray(address, address + size));
  return bytes.length === size ? bytes : bytes.subarray(0, size);
}

/** The runtime's, such as "1.0.0". */
export function version(): string {
  const number = begin().aerobake_version();
  return [1e6, 1e3, 1].map((unit) => Math.floor(number / unit) % 1000).join(".");
}
