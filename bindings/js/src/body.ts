import { begin, core } from "./core.js";
import type { Address } from "./generated/calls.js";
import * as c from "./generated/structs.js";
import type { BodyState, BodyInfo as Measures, Part as Pose, Vec3, Wrench } from "./generated/values.js";
import { f32, put, putAll, u32 } from "./layout.js";

export type { BodyState };

const noBody = 0xffffffff;

/** What the baker measured. Points are in the body's frame. */
export interface BodyInfo extends Omit<Measures, "parent"> {
  /** The index of the chunk or the whole that this piece breaks from. */
  parent: number | undefined;
}

/** One body within a compound. */
export interface Part extends Pose {
  body: Body;
}

const releases = new FinalizationRegistry<() => void>((release) => release());

/** A shape's aerodynamics. One from a bank lasts until that is closed, and any other as long as it is referred to. */
export class Body {
  /** Empty for a body that is not in a bank. */
  readonly name: string;
  readonly index: number | undefined;
  readonly info: Readonly<BodyInfo>;
  readonly controls: readonly string[];
  private readonly handle: Uint32Array;

  /** @internal */
  constructor(
    at: Address,
    /** @internal */
    readonly bank?: { readonly closed: boolean },
  ) {
    const { calls } = core;
    this.handle = core.u32.slice(at / 4, (at + c.body.size) / 4);
    this.name = core.readText(calls.aerobake_body_name(at));
    this.index = bank && calls.aerobake_body_index(at);
    const infoAt = core.temporary(c.bodyInfo.size);
    calls.aerobake_body_get_info(infoAt, at);
    const info = c.bodyInfo.read(infoAt) as Measures;
    this.info = { ...info, parent: info.parent === noBody ? undefined : info.parent };
    this.controls = Array.from({ length: calls.aerobake_body_control_count(at) }, (_, i) =>
      core.readText(calls.aerobake_body_control_name(at, i)),
    );
  }

  /** A box about the frame's zero. One edge of zero makes a sheet. */
  static cuboid(edges: Vec3): Body {
    const calls = begin();
    return customBody((custom) => calls.aerobake_custom_body_make_cuboid(custom, put(c.vec3, edges, "edges")));
  }

  /** Kerner's published box, from the same edges. It has twice a cube's drag, and never turns. */
  static kernerBox(edges: Vec3): Body {
    const calls = begin();
    return customBody((custom) => calls.aerobake_custom_body_make_kerner_box(custom, put(c.vec3, edges, "edges")));
  }

  /** A piece of debris from its convex hull: three numbers for each vertex, and three indices for each triangle. */
  static convex(vertices: ArrayLike<number>, indices: ArrayLike<number>): Body {
    const calls = begin();
    if (vertices.length % 3 !== 0 || indices.length % 3 !== 0)
      throw new RangeError("vertices and indices must each have a multiple of three numbers");
    const points = core.putStrided(putAll(f32, vertices, "vertices"), c.vec3.size);
    const corners = putAll(u32, indices, "indices");
    return customBody((custom) =>
      calls.aerobake_custom_body_make_convex(custom, points, vertices.length / 3, corners, indices.length / 3),
    );
  }

  /** Several bodies as one, which shade one another. */
  static compound(parts: readonly Part[]): Body {
    const calls = begin();
    return derivedBody((derived) => calls.aerobake_derived_body_make_compound(derived, putParts(parts), parts.length));
  }

  /** Scaled along each of its axes. A negative factor mirrors. */
  stretched(stretch: Vec3): Body {
    const calls = begin();
    return derivedBody((derived) =>
      calls.aerobake_derived_body_make_stretched(derived, putBody(this), put(c.vec3, stretch, "stretch")),
    );
  }

  /**
   * Force times a step is unstable on a light body. To move one, use an `Air` or `computeImpulses`.
   * `primitives.angles` is in the order of `controls`.
   */
  force(state: BodyState): Wrench {
    const calls = begin();
    const body = putBody(this);
    const stateAt = core.temporary(c.bodyState.size);
    calls.aerobake_make_state(stateAt, body);
    c.bodyState.write(stateAt, state, "state");
    const out = core.temporary(c.wrench.size);
    calls.aerobake_compute_force(out, body, stateAt);
    return c.wrench.read(out) as Wrench;
  }

  /** @internal */
  static write(at: Address, body: Body): void {
    if (!(body instanceof Body)) throw new TypeError(`a Body is needed, and not ${String(body)}; see Bank.get`);
    if (body.bank?.closed) throw new Error(`the bank of "${body.name}" is closed; take the body from an open bank`);
    const { u32: words } = core;
    for (let i = 0; i < body.handle.length; ++i) words[(at >> 2) + i] = body.handle[i];
  }
}

/** @internal */
export function putBody(body: Body): Address {
  const at = core.temporary(c.body.size);
  Body.write(at, body);
  return at;
}

/** @internal */
export function putParts(parts: readonly Part[]): Address {
  const first = core.temporary(c.part.size * parts.length);
  for (const [i, { body, ...pose }] of parts.entries()) {
    core.calls.aerobake_make_part(first + i * c.part.size, putBody(body));
    c.part.write(first + i * c.part.size, pose, `parts[${i}]`);
  }
  return first;
}

type Make = (storage: Address) => number;

function madeBody(
  storage: Address,
  make: Make,
  take: (out: Address, from: Address) => void,
  free: (at: Address) => void,
): Body {
  // Made apart from the body, so that it cannot keep that alive.
  const release = free.bind(undefined, storage);
  try {
    core.check(make(storage), "the body cannot be made");
  } catch (error) {
    release();
    throw error;
  }
  const at = core.temporary(c.body.size);
  take(at, storage);
  const body = new Body(at);
  releases.register(body, release);
  return body;
}

/** @internal */
export function customBody(make: Make): Body {
  const storage = core.allocate(c.customBody.size);
  core.bytes.fill(0, storage, storage + c.customBody.size);
  return madeBody(storage, make, core.calls.aerobake_custom_body_body, core.calls.free);
}

function derivedBody(make: Make): Body {
  const { calls } = core;
  const storage = core.created(calls.aerobake_derived_body_create(0));
  return madeBody(storage, make, calls.aerobake_derived_body_body, calls.aerobake_derived_body_destroy);
}
