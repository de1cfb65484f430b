// What an `Air` asks of a physics engine. Vectors are in the world frame, and an engine body's zero is its centre of
// mass. The objects that a callback gets are used again, so copy what must last.
import type {
  EngineBody as Body,
  EngineDamping as Damping,
  EngineShape,
  EngineHit as Hit,
  Impulse,
  Presence,
  EnginePush as Push,
  Quat,
  Vec3,
} from "./generated/values.js";

export { type EngineShape, Presence } from "./generated/values.js";

/** Its vectors are there already, and are filled in place. */
export interface EngineBody extends Readonly<Omit<Body, Written | "presence">>, Pick<Body, Written> {}
type Written = "inverseMass" | "shapeStamp";

export interface EngineDamping
  extends Pick<Damping, "linear" | "angular">,
    Partial<Omit<Damping, "linear" | "angular">> {}

export interface EnginePush extends Readonly<Impulse & Pick<Push, "keepAwake" | "maySleep">> {}

export interface EngineHit<Handle = unknown>
  extends Pick<Hit, "distance" | "normal" | "friction">,
    Partial<Pick<Hit, "velocity" | "porosity">> {
  /** The body that was hit, so that it passes its own share of the wind. */
  obstacle?: Handle | undefined;
}

export interface EngineMesh {
  vertexCount: number;
  /** Three for each triangle. */
  indices: ArrayLike<number>;
}

export interface EngineVertex {
  /** From the `position` that `read` gives for the cloth. */
  readonly position: Vec3;
  readonly velocity: Vec3;
  /** 0 for one that is pinned. */
  inverseMass: number;
}

export interface Engine<Handle> {
  /** `idle` is static, kinematic or out of the world. `destroyed` detaches the body. */
  presence(handle: Handle): Presence;
  /** Sets every field, for a body that is asleep or awake. `shapeStamp` may be left out. */
  read(handle: Handle, body: EngineBody): void;
  /** Adds the impulses at the centre of mass. */
  push(handle: Handle, push: EnginePush): void;
  /** Without it, the wind wakes nothing. */
  wake?(handle: Handle): void;
  /** `baked` turns the baked axes into the body's. Without it, the centre of mass is at the baked centroid. */
  describe?(handle: Handle, baked: Quat): EngineShape | undefined;
  /** Sets the engine's own damping, and returns what it was. */
  exchangeDamping?(handle: Handle, damping: EngineDamping): EngineDamping;
  /** Gives a new piece the velocity that the whole has at its place, and its spin, and wakes it. */
  inheritMotion?(piece: Handle, whole: Handle): void;
  /**
   * The nearest solid along a unit direction, other than the body. Without it, nothing gives shelter and nothing takes
   * off. Only `Air.windAt` may give no body.
   */
  castRay?(handle: Handle | undefined, from: Vec3, direction: Vec3, length: number): EngineHit<Handle> | undefined;
  /** What is equal for two handles of one body. By default, the handle itself. */
  key?(handle: Handle): unknown;
  /** A number that is the same for this body in a loaded game. By default, its place in the order of attaching. */
  identify?(handle: Handle): number;

  // Only the module of "aerobake/full" calls the rest.

  /**
   * Gives nothing for a body that is no cloth. For a cloth, `read` gives any point near it, no rotation, its mean
   * velocity, and the mass of its free vertices. Its `shapeStamp` must change when its mesh does.
   */
  describeCloth?(handle: Handle): EngineMesh | undefined;
  /** Sets every field. */
  readVertex?(handle: Handle, index: number, vertex: EngineVertex): void;
  /** Adds to a vertex's velocity, and wakes nothing. */
  pushVertex?(handle: Handle, index: number, velocityChange: Vec3): void;
  /**
   * Sets the engine's own gyroscopic term, and returns what it was. At 0, a step must leave the body's spin alone and
   * turn it by just that. Returns nothing for a body that the air must not carry, such as one with a locked axis.
   */
  exchangeGyroscopic?(handle: Handle, setting: number): number | undefined;
  /**
   * Makes the coming step turn the body as `meanSpin` would, although its spin will be `finalSpin`. Without it, a
   * carried body gets the mean for its spin.
   */
  turn?(handle: Handle, meanSpin: Vec3, finalSpin: Vec3, dt: number): void;
}
