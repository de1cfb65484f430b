// What the baker puts in a page. Units are SI. Everything is drawn Y up, as it was authored.

export type Triple = [number, number, number];
/** The X, Y and Z axes of the bank or the body, as the page draws them. */
export type Frame = [Triple, Triple, Triple];
/** A run of numbers behind a chunk's JSON. */
export type Packed = [offset: number, count: number, width: number, step: number];

export interface PackedMesh {
  points: Packed;
  corners: Packed;
}

export type Model = "table" | "box" | "primitives";

export interface Asset {
  name: string;
  /** What a rule's `asset` is tried on. Empty where there is only a bank. */
  path: string;
  /** Its bank, as the command line named it. */
  file: string;
  frame: Frame;
  /** The chunk that has its bank, if the page has that and the runtime. */
  bank: number | null;
  failed: boolean;
  /** Why it has the bodies that it has. */
  split: string;
  /** Its bodies are parts of one thing. */
  pieces: boolean;
  bytes: number;
  first: number;
  count: number;
  volumes: number;
}

export interface BodyRow {
  name: string;
  asset: number;
  /** Its name below its asset's. */
  node: string;
  /** 0 where the bank has none. */
  mass: number;
  /** The settings that it was baked with, or 0. A density is given only if the mass is proportional to it. */
  density: number;
  fall: number;
  /** A body below it has a mass or a density of its own. */
  partsDiffer: boolean;
  parent: number | null;
  role: "whole" | "piece" | "node";
  model: Model;
  bytes: number;
  error: number | null;
}

export interface Problem {
  level: "failure" | "warning";
  asset: number | null;
  /** Those that it names. Without any, it is about the whole asset. */
  bodies: number[];
  text: string;
}

export interface WindSpeed {
  speed: number;
  pressure: number;
}

export interface Report {
  kind: "bake" | "bank" | "flight";
  title: string;
  baker: string;
  bytes: number;
  /** After a failure: what the banks hold, and how many of those bodies are from an earlier bake. */
  held: { bytes: number; bodies: number; volumes: number; earlier: number } | null;
  problems: Problem[];
  assets: Asset[];
  bodies: BodyRow[];
  details: { size: number; chunks: number[] };
  winds: WindSpeed[];
  scenes: Scene[];
  flight: number | null;
  /** The chunk that has the runtime. */
  module: number | null;
  /** Set by `bake --watch`. */
  stamp?: string;
}

/** An asset's volumes together, or one of them. */
export interface Scene {
  name: string;
  kind: string;
  asset: number;
  volume: number | null;
  chunk: number;
  /** The name of a file's only volume, which is also an address of it. */
  alias?: string;
}

export interface Wings {
  marks: { center: Triple; normal: Triple; area: number }[];
  /** For each tap, its wing's number from 1, or 0. */
  ofTaps: Packed;
  /** For each wing in each wind, the coefficient of its force along its normal. */
  loads: Packed;
}

export interface PressureMap {
  headings: number;
  taps: Packed;
  normals: Packed;
  coefficients: Packed;
  wings: Wings | null;
}

export interface Surface {
  buriedArea: number;
  reduced: boolean;
  outside: PackedMesh | null;
  sheets: PackedMesh | null;
  buried: PackedMesh | null;
  pressure: PressureMap | null;
}

export type Attitude = "resting" | "tumbling" | "broadside" | "edgewise" | "lifting";

export interface Forces {
  headings: number;
  /** Over the dynamic pressure: one table for each wind speed, or one for all. */
  tables: { force: Packed; torque: Packed }[];
  /** The kilograms that each of `speeds` holds up. */
  held: Record<Attitude | "speeds", number[]>;
}

/** Points are measured from the body's origin. */
export interface BodyDetails {
  law: string;
  cells: number;
  size: Triple;
  area: number;
  volume: number;
  frame: Frame;
  place: Triple;
  centroid: Triple;
  fit: { reason: string; triangles: number; errors: number[] } | null;
  surface: Surface | null;
  primitives: { kind: string; medium: "air" | "water"; controls: string[]; mesh: PackedMesh | null }[];
  forces: Forces;
}

export interface Outline {
  name: string;
  kind: string;
  cylinder?: { base: Triple; radius: number; height: number };
  funnel?: { radii: number[]; centers: Packed };
  capsuloids?: Packed;
  solid?: PackedMesh | null;
}

export interface WindVolume extends Outline {
  low: Triple;
  high: Triple;
  bounded: boolean;
  birth: number;
  /** 0 if it is never spent. */
  duration: number;
  period: number;
}

/** The volumes of one asset. Points are measured from `zero`. */
export interface Winds {
  zero: Triple;
  low: Triple;
  high: Triple;
  start: number;
  end: number;
  volumes: WindVolume[];
  /** Where the page has no runtime: the wind at one time, from `low` to `high`. */
  lattice: { time: number; corners: Triple; velocities: Packed } | null;
  cells: { size: number; count: number; corners: Packed };
}

/** Points are measured from `start`. */
export interface Flight {
  groups: string[];
  /** Its height. */
  ground: number | null;
  closeUp: boolean;
  frame: Frame;
  wind: Triple;
  flyers: { body: number; group: number; pivot: Triple }[];
  /** Those that acted, and the most that each changed the wind by. */
  volumes: (Outline & { most: number })[];
  /** At a lone flyer, in each frame. */
  winds: Packed | null;
  times: Packed;
  start: Triple;
  positions: Packed;
  rotations: Packed;
  charts: { title: string; unit: string; series: Packed[] }[];
}
