import { Body, customBody } from "./body.js";
import { AerobakeError, begin, bytesOf, core } from "./core.js";
import type { Address } from "./generated/calls.js";
import * as c from "./generated/structs.js";
import { Status, type WindInfo } from "./generated/values.js";
import { putAll, u32 } from "./layout.js";
import type { Vec3 } from "./types.js";

export type VolumeInfo = WindInfo;

/** @internal What reads a bank's bytes in place. */
export interface BankUser {
  dropBank(handle: Address): void;
}

/** The bodies and wind volumes of one `.aero` file. */
export class Bank {
  readonly bodyCount: number;
  /** The authored up, in the bank's axes. */
  readonly up: Readonly<Vec3>;
  readonly volumes: readonly VolumeInfo[];
  /** @internal */
  readonly users = new Set<BankUser>();
  private memory: Address;
  private readonly opened: Address;
  private readonly known = new Map<number, Body>();

  /** Copies the bytes, and checks all of them. */
  constructor(source: ArrayBuffer | ArrayBufferView) {
    const calls = begin();
    const bytes = bytesOf(source);
    const out = core.temporary(c.windInfo.size);
    this.memory = core.allocate(bytes.length);
    core.bytes.set(bytes, this.memory);
    const status = calls.aerobake_bank_open(out, this.memory, bytes.length, 0);
    if (status !== Status.ok) calls.free(this.memory);
    core.check(status);
    this.opened = core.u32[out / 4];

    this.bodyCount = calls.aerobake_bank_body_count(this.opened);
    calls.aerobake_bank_up(out, this.opened);
    this.up = c.vec3.read(out) as Vec3;
    this.volumes = Array.from({ length: calls.aerobake_bank_wind_count(this.opened) }, (_, i) => {
      calls.aerobake_inspect_wind(out, this.opened, i);
      return c.windInfo.read(out) as VolumeInfo;
    });
  }

  get closed(): boolean {
    return this.memory === 0;
  }

  /** @internal */
  get handle(): Address {
    if (this.closed) throw new Error("the bank is closed; open its bytes again");
    return this.opened;
  }

  /** By its name in the bank, such as `props/crate`. */
  find(name: string): Body | undefined {
    const calls = begin();
    const at = core.temporary(c.body.size);
    calls.aerobake_bank_find(at, this.handle, core.putText(name));
    return calls.aerobake_body_exists(at) ? this.body(calls.aerobake_body_index(at)) : undefined;
  }

  /** `find`, for a body that must be there. */
  get(name: string): Body {
    const body = this.find(name);
    if (body) return body;
    throw new AerobakeError(Status.unknownBody, `the bank has no body "${name}"; \`aerobake inspect\` lists its names`);
  }

  /** Indices change when a bank is baked again, and names do not. */
  body(index: number): Body {
    const calls = begin();
    const { handle } = this;
    if (!Number.isInteger(index) || index < 0 || index >= this.bodyCount)
      throw new RangeError(`the bank has no body ${index}; it has ${this.bodyCount}`);
    let body = this.known.get(index);
    if (!body) {
      const at = core.temporary(c.body.size);
      calls.aerobake_bank_body(at, handle, index);
      body = new Body(at, this);
      this.known.set(index, body);
    }
    return body;
  }

  /** The kilograms that the bake's settings gave a body, or 0. */
  massOf(body: Body): number {
    return begin().aerobake_bank_mass(this.handle, this.indexOf(body));
  }

  /** What a whole or a chunk breaks into. */
  piecesOf(whole: Body): Body[] {
    const index = this.indexOf(whole);
    return Array.from({ length: this.bodyCount }, (_, i) => this.body(i)).filter((body) => body.info.parent === index);
  }

  /** Pieces of one fracture set that are still joined, as one body in the frame of their whole. */
  cluster(pieces: readonly Body[]): Body {
    const calls = begin();
    const indices = putAll(
      u32,
      pieces.map((piece) => this.indexOf(piece)),
      "pieces",
    );
    return customBody((custom) => calls.aerobake_custom_body_make_cluster(custom, this.handle, indices, pieces.length));
  }

  /** Detaches its bodies from every air, takes its volumes out of every field, and frees its memory. */
  close(): void {
    if (this.closed) return;
    const calls = begin();
    for (const user of this.users) user.dropBank(this.opened);
    this.users.clear();
    calls.free(this.memory);
    this.memory = 0;
    core.throwHeld();
  }

  private indexOf(body: Body): number {
    if (body?.bank !== this || body.index === undefined) throw new RangeError("the body must be from this bank");
    return body.index;
  }
}
