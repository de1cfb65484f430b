import { Bank } from "./bank.js";
import { Body, type Part, putBody, putParts } from "./body.js";
import { begin, bytesOf, core, savedBytes } from "./core.js";
import type { Engine } from "./engine.js";
import type { Address } from "./generated/calls.js";
import * as c from "./generated/structs.js";
import {
  type AttachOptions,
  type DrawOptions,
  type AirOptions as PlainOptions,
  type ProbeOptions as PlainProbe,
  type ShelteredWind,
  Status,
} from "./generated/values.js";
import { type LineSink, serve } from "./host.js";
import { type Slot, Slots } from "./slots.js";
import type { Vec3, Water, Wind, Wrench } from "./types.js";
import { putPosition, type WindField } from "./wind.js";

export type { AttachOptions, DrawOptions, ShelteredWind };

/** air.hpp has the default of each option. */
export interface AirOptions extends PlainOptions {
  wind?: WindField;
}

export interface ProbeOptions<Handle> extends PlainProbe {
  /** The rays pass through this body, and through what it does not collide with. It need not be attached. */
  body?: Handle;
}

/** The air of one physics world. `RapierAir`, `HavokAir` and `BabylonAir` are this, with their engine. */
export class Air<Handle> {
  private address: Address;
  private readonly slots: Slots<Handle>;
  private readonly banks = new Set<Bank>();
  private field: WindField | undefined;

  constructor(engine: Engine<Handle>, options: AirOptions = {}) {
    const calls = begin();
    this.slots = new Slots(engine);
    const out = core.temporary(4);
    const { describe, castRay, wake, exchangeGyroscopic, turn } = engine;
    const hasCloth = !!(engine.describeCloth && engine.readVertex && engine.pushVertex);
    core.check(
      calls.aerobake_host_air_create(!!describe, !!castRay, !!wake, hasCloth, !!exchangeGyroscopic, !!turn, out),
    );
    this.address = core.u32[out / 4];
    this.setOptions(options);
  }

  get wind(): WindField | undefined {
    return this.field;
  }

  set wind(wind: WindField | undefined) {
    this.setOptions({ wind });
  }

  /** Gives the share of the wind that an obstacle passes at least: 1 for one that is to give no shelter. */
  set shelterFilter(porosityOf: ((obstacle: Handle) => number) | undefined) {
    this.slots.porosityOf = porosityOf;
  }

  get attachedCount(): number {
    return begin().aerobake_air_attached_count(this.handle);
  }

  /** Options that are left out stay as they are. */
  setOptions(options: AirOptions): void {
    const calls = begin();
    const { wind, ...numbers } = { wind: this.field, ...options };
    const at = core.temporary(c.airOptions.size);
    calls.aerobake_air_options_init(at, c.airOptions.size);
    core.check(calls.aerobake_air_get_options(this.handle, at));
    c.airOptions.write(at, numbers, "options");
    core.u32[(at + c.airOptions.at.wind) / 4] = wind?.handle ?? 0;
    core.check(calls.aerobake_air_set_options(this.handle, at));
    if (wind === this.field) return;
    this.field?.users.delete(this);
    wind?.users.add(this);
    this.field = wind;
  }

  /** Gives a body shaped drag, and turns the engine's damping off. Attach it again after changing its shape. */
  attach(handle: Handle, shape: Body | readonly Part[], options: AttachOptions = {}): void {
    const calls = begin();
    const air = this.handle;
    const at = core.temporary(c.attachOptions.size);
    calls.aerobake_attach_options_init(at, c.attachOptions.size);
    c.attachOptions.write(at, options, "options");
    const parts = Array.isArray(shape) ? (shape as readonly Part[]) : undefined;
    const shapeAt = parts ? putParts(parts) : putBody(shape as Body);
    const slot = this.slots.take(handle);
    const status = this.serving(() =>
      parts
        ? calls.aerobake_air_attach_parts(air, slot.id, shapeAt, parts.length, at)
        : calls.aerobake_air_attach(air, slot.id, shapeAt, at),
    );
    if (status === Status.ok) this.keep(slot, parts?.map((part) => part.body) ?? [shape as Body]);
    this.finish([slot], status);
  }

  /** Change the engine's shape first. The new part is the last. */
  addPart(handle: Handle, part: Part): void {
    const calls = begin();
    const slot = this.slotOf(handle);
    const at = putParts([part]);
    const status = this.serving(() => calls.aerobake_air_add_part(this.address, slot.id, at));
    if (status === Status.ok) this.keep(slot, [...slot.bodies, part.body]);
    this.finish([slot], status);
  }

  removePart(handle: Handle, index: number): void {
    const calls = begin();
    const slot = this.slotOf(handle);
    const status = this.serving(() => calls.aerobake_air_remove_part(this.address, slot.id, index));
    if (status === Status.ok)
      this.keep(
        slot,
        slot.bodies.filter((_, i) => i !== index >>> 0),
      );
    this.finish([slot], status);
  }

  /** Gives the engine's damping back. False if the body was not attached. */
  detach(handle: Handle): boolean {
    const calls = begin();
    const air = this.handle;
    const slot = this.slots.find(handle);
    if (!slot) return false;
    const status = this.serving(() => calls.aerobake_air_detach(air, slot.id));
    // A body that the engine has destroyed may have been detached by a tick.
    this.finish([slot], status === Status.unknownBody ? Status.ok : status);
    return true;
  }

  /** Turns a control to an angle in radians, where it stays. */
  setAngle(handle: Handle, control: string, angle: number): void {
    core.check(
      begin().aerobake_air_set_angle(this.address, this.slotOf(handle).id, core.putText(control), angle),
      control,
    );
  }

  /** Without `water`, the body gets that of the options again. */
  setWater(handle: Handle, water?: Water): void {
    const calls = begin();
    const at = water ? core.temporary(c.water.size) : 0;
    if (water) {
      calls.aerobake_default_water(at);
      c.water.write(at, water, "water");
    }
    core.check(calls.aerobake_air_set_water(this.address, this.slotOf(handle).id, at));
  }

  /** Multiplies the wind at this body, for shelter that the game finds. */
  setExposure(handle: Handle, exposure: number): void {
    core.check(begin().aerobake_air_set_exposure(this.address, this.slotOf(handle).id, exposure));
  }

  /** Hands a body's options and motion to the pieces that the game has just made. Destroy the whole afterwards. */
  breakInto(whole: Handle, pieces: readonly { handle: Handle; body: Body }[]): void {
    const calls = begin();
    const broken = this.slotOf(whole);
    const { size, at } = c.airPiece;
    const first = core.temporary(size * pieces.length);
    const strided = core.putStrided(first, size);
    for (const [i, { body }] of pieces.entries()) Body.write(first + i * size + at.body, body);
    const slots = pieces.map(({ handle, body }, i) => {
      const slot = this.slots.take(handle);
      core.u32[(first + i * size + at.handle) / 4] = slot.index;
      this.keep(slot, [...slot.bodies, body]);
      return slot;
    });
    const status = this.serving(() => calls.aerobake_air_break_into(this.address, broken.id, strided, pieces.length));
    this.finish([broken, ...slots], status);
  }

  /** Moves each body of `from` to the one of its name in `to`. Returns how many lack one; those are detached. */
  swapBank(from: Bank, to: Bank): number {
    const calls = begin();
    const [air, old, fresh] = [this.handle, from.handle, to.handle];
    this.use(to);
    const status = core.temporary(4);
    const missing = this.serving(() => calls.aerobake_air_swap_bank(air, old, fresh, status));
    this.finish(this.slots.all(), core.u32[status / 4]);
    return missing;
  }

  /** Call it before each step of the engine, with the game's time. Returns how many bodies the wind woke. */
  step(time: number, dt: number): number {
    const calls = begin();
    const air = this.handle;
    if (!(Number.isFinite(time) && dt >= 0))
      throw new RangeError("step takes the game's time and the step, in seconds");
    let woken: number;
    serve(this.slots as Slots<unknown>);
    try {
      woken = calls.aerobake_air_begin_tick(air, time);
      calls.aerobake_air_step(air, dt);
    } finally {
      core.endCallbacks();
    }
    if (this.slots.destroyed.size > 0) this.forgetDestroyed();
    core.throwHeld();
    return woken;
  }

  /** What a body felt in the last step that it was awake for. */
  lastLoad(handle: Handle): { wind: Wind; wrench: Wrench; openShare: number } | undefined {
    begin();
    const slot = this.slots.find(handle);
    const at = slot && this.loadOf(slot);
    return at ? (c.airLoad.read(at) as { wind: Wind; wrench: Wrench; openShare: number }) : undefined;
  }

  /** The wind at a point, with the shelter that obstacles give there. It casts its rays at once. */
  windAt(position: Vec3, { body, ...options }: ProbeOptions<Handle> = {}): ShelteredWind {
    const calls = begin();
    const air = this.handle;
    const [at, out, point] = [
      core.temporary(c.probeOptions.size),
      core.temporary(c.shelteredWind.size),
      putPosition(position),
    ];
    calls.aerobake_default_probe_options(at);
    c.probeOptions.write(at, options, "options");
    const slots = body === undefined ? [] : [this.slots.take(body)];
    for (const { index } of slots) core.u32.set([index, 0], (at + c.probeOptions.at.body) / 4);
    this.serving(() => calls.aerobake_air_wind_at(out, air, point, at));
    const found = c.shelteredWind.read(out) as ShelteredWind;
    this.finish(slots);
    return found;
  }

  /** The volumes, and each awake body's wind, force and torque. A colour is 0xRRGGBB, and the points are used again. */
  draw(line: LineSink, options: DrawOptions = {}): void {
    const calls = begin();
    const air = this.handle;
    const at = core.temporary(c.drawOptions.size);
    calls.aerobake_draw_options_init(at, c.drawOptions.size);
    c.drawOptions.write(at, options, "options");
    const sink = core.temporary(8);
    calls.aerobake_host_line_sink(sink);
    this.slots.line = line;
    this.finish(
      [],
      this.serving(() => calls.aerobake_air_draw(air, sink, at)),
    );
  }

  /** Save the engine and the wind beside it. The bytes are written to the start of `into`, if they fit. */
  save(into?: Uint8Array): Uint8Array {
    const calls = begin();
    const air = this.handle;
    const saved = savedBytes((bytes, size) => this.serving(() => calls.aerobake_air_save(air, bytes, size)), into);
    core.throwHeld();
    return saved;
  }

  /** The same bodies must be attached as at `save`. */
  restore(saved: ArrayBuffer | ArrayBufferView): void {
    this.load(saved, false);
  }

  /** Restores the clock and the bodies that match, and leaves the others: for a streamed level, or a late joiner. */
  restoreMatching(saved: ArrayBuffer | ArrayBufferView): void {
    this.load(saved, true);
  }

  private load(saved: ArrayBuffer | ArrayBufferView, onlyMatching: boolean): void {
    const calls = begin();
    const air = this.handle;
    const bytes = bytesOf(saved);
    const at = core.putBytes(bytes);
    this.finish(
      [],
      this.serving(() => calls.aerobake_air_restore_reported(air, at, bytes.length, onlyMatching, 0)),
    );
  }

  /** Frees its memory. It touches no engine body, so first detach those that are to get their damping back. */
  close(): void {
    if (this.address === 0) return;
    this.wind = undefined;
    core.calls.aerobake_air_destroy(this.address);
    this.address = 0;
    for (const bank of this.banks) bank.users.delete(this);
    for (const slot of this.slots.all()) this.slots.free(slot);
  }

  /** @internal For what needs no baked body. `needs` explains an invalid argument. */
  attachBy(handle: Handle, call: (air: Address, id: bigint) => number, needs: string): void {
    const air = this.handle;
    const slot = this.slots.take(handle);
    const status = this.serving(() => call(air, slot.id));
    this.finish([slot]);
    core.check(status, status === Status.invalidArgument ? needs : undefined);
  }

  /** @internal */
  dropBank(bank: Address): void {
    this.serving(() => core.calls.aerobake_air_swap_bank(this.address, bank, 0, 0));
    this.forget(this.slots.all());
    for (const old of this.banks) if (old.closed) this.banks.delete(old);
  }

  /** @internal Changes nothing if `twinOf` throws. A twin must have its body's key. */
  protected replaceHandles(twinOf: (handle: Handle) => Handle): void {
    begin();
    const twins = this.slots.all().map((slot) => twinOf(this.slots.handles[slot.index]));
    for (const twin of twins) this.slots.take(twin);
  }

  private get handle(): Address {
    if (this.address === 0) throw new Error("the air is closed; make a new one");
    return this.address;
  }

  private slotOf(handle: Handle): Slot {
    const slot = this.handle && this.slots.find(handle);
    if (!slot) core.check(Status.unknownBody);
    return slot as Slot;
  }

  private serving<Result>(call: () => Result): Result {
    serve(this.slots as Slots<unknown>);
    try {
      return call();
    } finally {
      core.endCallbacks();
    }
  }

  private use(bank: Bank): void {
    this.banks.add(bank);
    bank.users.add(this);
  }

  private keep(slot: Slot, bodies: readonly Body[]): void {
    slot.bodies = bodies;
    for (const { bank } of bodies) if (bank instanceof Bank) this.use(bank);
  }

  private loadOf(slot: Slot): Address | undefined {
    const at = core.temporary(c.airLoad.size);
    core.u32[at / 4] = c.airLoad.size;
    return core.calls.aerobake_air_last_load(this.address, slot.id, at) === Status.ok ? at : undefined;
  }

  /** Frees those of the slots that the runtime no longer has. */
  private forget(slots: readonly Slot[]): void {
    for (const slot of slots) if (!this.loadOf(slot)) this.slots.free(slot);
  }

  private forgetDestroyed(): void {
    const slots = [...this.slots.destroyed].flatMap((index) => this.slots.at(index) ?? []);
    for (const slot of slots) this.serving(() => core.calls.aerobake_air_detach(this.address, slot.id));
    this.forget(slots);
  }

  private finish(touched: readonly Slot[], status: number = Status.ok): void {
    this.forget(touched);
    core.throwHeld();
    core.check(status);
  }
}
