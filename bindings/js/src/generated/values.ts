// Written by scripts/generate_bindings.py from the C headers. Do not edit.
// Plain values. Units are SI.

export const Status = {
  ok: 0,
  cannotOpenFile: 1,
  cannotMapFile: 2,
  misaligned: 3,
  notABank: 4,
  truncated: 5,
  trailingBytes: 6,
  newerFormat: 7,
  badChecksum: 8,
  badStructure: 9,
  badSize: 10,
  badIndex: 11,
  badValue: 12,
  badName: 13,
  notAFractureSet: 14,
  invalidArgument: 15,
  outOfMemory: 16,
  unknownVolume: 17,
  notConvex: 18,
  degenerate: 19,
  damagedState: 20,
  foreignState: 21,
  unknownBody: 22,
  busy: 23,
  shapeMismatch: 24,
  notARigidBody: 25,
} as const;
export type Status = (typeof Status)[keyof typeof Status];

export type Model = "box" | "plainBox" | "table" | "primitives";

export type WindKind = "storm" | "tornado" | "tunnel" | "ambient" | "vortex" | "terrain" | "shelter" | "blast" | "jet";

export const Presence = {
  destroyed: 0,
  idle: 1,
  asleep: 2,
  awake: 3,
} as const;
export type Presence = (typeof Presence)[keyof typeof Presence];

export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** Turns body-frame vectors into world-frame vectors. Any length but zero will do. */
export interface Quat {
  x: number;
  y: number;
  z: number;
  w: number;
}

/** The entries of a symmetric inertia tensor, in kg m². `xy` is the matrix entry, −∫ x y dm. */
export interface Inertia {
  xx: number;
  yy: number;
  zz: number;
  xy: number;
  xz: number;
  yz: number;
}

/** What the baker measured. Points are in the body's frame, unscaled. */
export interface BodyInfo {
  model: Model;
  /** Centre of the bounding box. Sample the wind here. */
  origin: Vec3;
  /** Edges of the bounding box. */
  size: Vec3;
  /** Surface that air can reach, both sides of a sheet counted. */
  area: number;
  /** 0 where nothing is enclosed. */
  volume: number;
  /** Centre of mass at uniform density. Sheets count as thin plates. */
  centroid: Vec3;
  /** Inertia of one kilogram about the centroid. Times `volume`, it is the inertia at unit density. */
  inertiaPerKg: Inertia;
  /** The chunk or intact whole that this piece breaks from. */
  parent: number;
  /** The body's frame within its asset; the identity unless it was baked with `--frame node`. */
  restPosition: Vec3;
  /** The body's frame within its asset; the identity unless it was baked with `--frame node`. */
  restRotation: Quat;
  /** On top of a mesh, they add nothing to the measures above. */
  primitiveCount: number;
  /** Turns the body's frame into that of its mesh's node. */
  nodeRotation: Quat;
  /** The share of the wind that passes through it to what lies behind. */
  porosity: number;
}

/** The second medium, for whatever was authored with `medium = "water"`. It may be any fluid. */
export interface Water {
  /** Its flow, in the world frame. */
  velocity?: Vec3;
  /** 0 lifts the body out of it. */
  density?: number;
  viscosity?: number;
}

/** But for `viscosity`, it is read only for a body that has primitives. */
export interface PrimitiveState {
  angles?: ArrayLike<number>;
  water?: Water;
  /** Of the air. At 0, no drag follows the Reynolds number. */
  viscosity?: number;
  /** Which way a canopy falls, at any length. Left zero, it is the step's gravity, or else the bank's down. */
  down?: Vec3;
}

/** One body's motion and the air around it. Vectors are in the world frame unless their name says not. */
export interface BodyState {
  rotation?: Quat;
  /** Of the centre of mass. */
  velocity?: Vec3;
  /** Angular velocity. */
  spin?: Vec3;
  /** At the body's origin, `BodyInfo.origin`. */
  windVelocity?: Vec3;
  /** The air's angular velocity. */
  windSpin?: Vec3;
  /** In the unscaled body's frame; it may move from call to call. Torque is about this point. */
  centerOfMassBody?: Vec3;
  density?: number;
  /** Uniform size, relative to the baked one. A negative one also mirrors the body through the zero of its frame. */
  scale?: number;
  /** Multiplies the result. This and `density` count as 0 if negative. */
  dragScale?: number;
  primitives?: PrimitiveState;
}

/** In the world frame; the torque is about the centre of mass. */
export interface Wrench {
  force: Vec3;
  torque: Vec3;
}

/** In the world frame, at and about the centre of mass. */
export interface Impulse {
  /** N s */
  linear: Vec3;
  /** N m s */
  angular: Vec3;
}

export interface StepOptions {
  /** Seconds. Zero or less gives no impulse. */
  dt: number;
  /**
   * The acceleration that the engine adds in this step, and that the velocity given does not hold yet. The step
   * allows for it, but the impulse does not contain it.
   */
  gravity?: Vec3;
}

export interface Wind {
  velocity: Vec3;
  spin: Vec3;
}

/** The drags of `radius` and `dragArea` add. Values below zero count as zero. */
export interface Particle {
  /** Kilograms. With none, a particle that has any drag moves with the air. */
  mass: number;
  /** Of a sphere, whose drag follows its Reynolds number. */
  radius?: number;
  /** Drag coefficient times area, in m². */
  dragArea?: number;
  /** For `bankGravity`, in a batch that has no wind field to tell it. */
  up?: Vec3;
}

/** A wind volume as it was described, before any move. Points are in the axes of its bank or field. */
export interface WindInfo {
  name: string;
  kind: WindKind;
  mask: number;
  /** What `WindField.move` sets. */
  position: Vec3;
  bounded: boolean;
  /** It has no effect outside this box. For one that is not bounded, a box that shows how it varies. */
  low: Vec3;
  /** It has no effect outside this box. For one that is not bounded, a box that shows how it varies. */
  high: Vec3;
  /** It is absent before this time, where that is not 0. */
  birth: number;
  /** The longest of the periods with which its shape sways, or 0. */
  period: number;
  /** Its capsuloids, heights or points of curves. */
  itemCount: number;
  /** The seconds from its birth until it is spent, or 0 if it never is. */
  duration: number;
}

/** One body of a compound. A point p of it lies at `position` + `rotation` (`stretch` p) in the compound's frame. */
export interface Part {
  position?: Vec3;
  rotation?: Quat;
  stretch?: Vec3;
}

export interface EngineBody {
  /** Of the centre of mass. */
  position: Vec3;
  rotation: Quat;
  velocity: Vec3;
  spin: Vec3;
  /** Its own. */
  gravity: Vec3;
  /** 0 for a body that can only turn. */
  inverseMass: number;
  /** About its principal axes. 0 locks one. */
  inverseInertia: Vec3;
  /** Turns those into the body's. */
  principalAxes: Quat;
  presence: Presence;
  /** Any number that changes when the body's shape or its scale does. The air then calls `describe` again. */
  shapeStamp: number;
}

export interface EnginePush {
  impulse: Impulse;
  /** What the angular impulse adds to the spin, if no world axis is locked. It may save the engine work. */
  spinGain: Vec3;
  /** It is in flight, however slowly: restart its sleep timer. */
  keepAwake: boolean;
  /**
   * It has lain still for seconds. For an engine that judges sleep after this impulse and before its solver, and
   * so takes a light body for a moving one: leave the impulse out, and let it sleep. Set in one step of many.
   */
  maySleep: boolean;
}

/** A body's collision shape, in the baked axes. */
export interface EngineShape {
  /** Of its tight bounding box, from the centre of mass. */
  center: Vec3;
  size: Vec3;
  /** The scale that the engine applies to it, negative where it mirrors. */
  stretch?: Vec3;
}

/** What an engine does to a body's motion in the place of air. */
export interface EngineDamping {
  linear: number;
  angular: number;
  /** In rad/s, for an engine that caps it. */
  maxSpin: number;
  /** The share of speed that they take in a unit of time, in 1/s. 0 where `linear` and `angular` are just that. */
  linearRate: number;
  /** The share of speed that they take in a unit of time, in 1/s. 0 where `linear` and `angular` are just that. */
  angularRate: number;
}

export interface EngineHit {
  distance: number;
  normal: Vec3;
  /** Between the two bodies, as the engine combines it. */
  friction: number;
  /** Of the obstacle, at the hit. Without it, nothing drags its air along. */
  velocity: Vec3;
  /** The share of the wind that passes it, if the engine knows one. */
  porosity: number;
  /** Set this with `obstacle`, so that an attached obstacle passes its own share. */
  hasObstacle: boolean;
}

export interface AirOptions {
  density?: number;
  viscosity?: number;
  /** For primitives in water, unless `setWater` gives a body its own. */
  water?: Water;
  /** The most bodies that the wind wakes in one tick, but for a blast. */
  maxWakes?: number;
  /** About the most sleepers that one tick checks, taking turns. */
  maxWakeChecks?: number;
  /** Of the ground, for an engine that casts no rays. */
  friction?: number;
  /** Seconds within which each sleeping body has its turn. */
  wakeInterval?: number;
  /** Blows everywhere, on top of `wind`. No focus or shelter volume acts on it. */
  steadyWind?: Vec3;
  /** Whether what the engine's rays hit keeps the wind off bodies. */
  shelter?: boolean;
  /**
   * About the most rays that a tick casts to keep shelter up to date. With 3,600 or more bodies awake, or none in
   * a lee, it casts an eighth of them. A body's first ray, and a blast's, come on top.
   */
  maxRays?: number;
  /** Metres upwind within which an obstacle counts. */
  shelterRange?: number;
}

export interface AttachOptions {
  scale?: number;
  dragScale?: number;
  /** The wind volumes that it feels. */
  mask?: number;
  /**
   * Turns the baked frame into the engine body's. By default that is the asset's frame or the node's, whichever
   * the engine's shape fits.
   */
  rotation?: Quat;
  /**
   * Where the engine's centre of mass lies in the baked frame. By default the centres of the two bounding boxes
   * are taken to coincide, which is right wherever the mesh's pivot is. For primitives with no mesh under them, it
   * is their centroid.
   */
  centerOfMassBody?: Vec3;
  /**
   * Along the baked axes, on top of `scale`; negative mirrors. By default the scale of the engine's shape is taken
   * instead of both, unless the baked body fits that shape better without it.
   */
  stretch?: Vec3;
  /** Without it, the body feels the wind of open ground wherever it is. */
  shelter?: boolean;
}

export interface ClothOptions {
  dragScale?: number;
  /** The wind volumes that it feels. */
  mask?: number;
  /** As in `AttachOptions`. */
  shelter?: boolean;
}

export interface DrawOptions {
  volumes?: boolean;
  /**
   * The arrow of a force that equals the body's weight on Earth is this many times as long as the body. 0 for
   * none.
   */
  forces?: number;
  /** A body's wind is drawn as the way that the air goes in this time. 0 for none. */
  windSeconds?: number;
  shelter?: boolean;
}

/** Who asks for the wind at a point. */
export interface ProbeOptions {
  /** Its own. With it, the wake of what travels alongside is found. */
  velocity?: Vec3;
  mask?: number;
  /** From 1 to 32. Fewer are quicker and coarser. */
  rays?: number;
}

export interface ShelteredWind {
  wind: Wind;
  /** As in `AirLoad`. */
  openShare: number;
}
