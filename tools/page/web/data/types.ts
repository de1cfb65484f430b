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
  failed: boolean;
  warnings: number;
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
  parent: number | null;
  model: Model;
  bytes: number;
  error: number | null;
}

export interface Problem {
  level: "failure" | "warning";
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
  problems: Problem[];
  assets: Asset[];
  bodies: BodyRow[];
  details: { size: number; chunks: number[] };
  winds: WindSpeed[];
  scenes: { name: string; asset: number; closeUp: boolean; chunk: number }[];
  flight: number | null;
}

export interface PressureMap {
  headings: number;
  taps: Packed;
  normals: Packed;
  coefficients: Packed;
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

/** Points are measured from `zero`. */
export interface WindScene {
  frame: Frame;
  zero: Triple;
  low: Triple;
  high: Triple;
  start: number;
  seconds: number;
  fastest: number;
  volumes: Outline[];
  slices: { count: number; cells: Triple; arrows: Triple; speeds: Packed[]; velocities: Packed[] };
  paths: { steps: number; lengths: number[]; points: Packed; speeds: Packed };
  cells: { size: number; count: number; corners: Packed };
}

/** Points are measured from `start`. */
export interface Flight {
  groups: string[];
  ground: boolean;
  frame: Frame;
  wind: Triple;
  flyers: { body: number; group: number; pivot: Triple }[];
  volumes: Outline[];
  times: Packed;
  start: Triple;
  positions: Packed;
  rotations: Packed;
  charts: { title: string; unit: string; series: Packed[] }[];
}
