// Written by scripts/generate_bindings.py from the C headers. Do not edit.
// Descriptions of wind volumes. docs/reference/wind.md has the formulas.
import * as c from "./structs.js";
import type { Quat, Vec3 } from "./values.js";

/** Linear between its points, whose x must rise, and constant beyond them. With no points it is 1. */
export type Curve = readonly (readonly [x: number, y: number])[];

export interface Orbit {
  radius: number;
  /** Seconds; negative for clockwise. */
  period: number;
}

/** Smooth seeded noise that ambient wind or a tornado carries along. */
export interface Gust {
  /** Its root-mean-square speed. */
  strength: number;
  /** Seconds over which a gust changes as it travels. */
  period?: number;
  /** Metres from one gust to the next. */
  length?: number;
  seed?: number;
}

/** An upright cylinder of wind. */
export interface Storm {
  kind: "storm";
  base?: Vec3;
  radius: number;
  height: number;
  velocity?: Vec3;
  spin?: number;
  /** The outer share of the radius and of the height over which the wind fades. */
  falloff?: number;
}

/** A stack of discs whose centres follow a bending curve. */
export interface Tornado {
  kind: "tornado";
  base?: Vec3;
  height: number;
  /** Metres, over h / height. */
  radius: Curve;
  spin?: number;
  tangentialSpeed?: number;
  /** Negative pulls in. */
  radialSpeed?: number;
  upSpeed?: number;
  /** Over d / radius. */
  tangential?: Curve;
  /** Over d / radius. */
  radial?: Curve;
  /** Over d / radius. */
  up?: Curve;
  /** Over h / height. */
  byHeight?: Curve;
  /** Over h / height. */
  upByHeight?: Curve;
  /** Of the control points at 1/6, 2/6 and 4/6 of the height. */
  orbits?: readonly Orbit[];
  /** Seconds for the top to follow a moving base. */
  topLag?: number;
  falloff?: number;
  /** Metres above the base, over which the updraught grows from nothing. */
  groundLayer?: number;
  /** Its turbulence. */
  gust?: Gust;
}

export interface TunnelPoint {
  position: Vec3;
  radius: number;
  /** Along the spline. */
  speed?: number;
  /** Straight up. */
  updraft?: number;
  /** Toward the spline, at the rim. */
  pullIn?: number;
  /** The spline's direction here; zero to derive it from the neighbours. */
  tangent?: Vec3;
}

/** A circle swept along a spline through two or more points. */
export interface Tunnel {
  kind: "tunnel";
  points: readonly TunnelPoint[];
  falloff?: number;
}

/** Wind that is everywhere. */
export interface Ambient {
  kind: "ambient";
  velocity?: Vec3;
  /** Multiplies the wind, over the world's height in metres. */
  profile?: Curve;
  gust?: Gust;
}

/** A line vortex with a solid core. It turns by the right-hand rule about start → end, as authored. */
export interface Vortex {
  kind: "vortex";
  start: Vec3;
  end: Vec3;
  coreRadius: number;
  radius: number;
  /** At the edge of the core. */
  speed: number;
  /** Seconds in which it weakens by a factor of e; 0 for never. */
  decay?: number;
  /** It is absent before this time. */
  birth?: number;
  falloff?: number;
}

/** A height field that turns the ambient wind upward on windward slopes. */
export interface Terrain {
  kind: "terrain";
  /** Where the first height stands, at height 0. */
  base?: Vec3;
  spacing: number;
  /** Row by row. Columns run along the authored +X, and rows along the authored +Z. */
  heights: ArrayLike<number>;
  columns: number;
  rows: number;
  /** The altitude above the ground at which the effect has faded. */
  reach?: number;
}

/** A box with rounded edges that weakens the weather in its lee. A size of (0, length, 0) makes it a capsule. */
export interface Shelter {
  kind: "shelter";
  center: Vec3;
  size: Vec3;
  rotation?: Quat;
  radius?: number;
  /** The share of the wind that it removes just behind it. */
  strength?: number;
  /** Of the lee; 0 for five times the shape's middle dimension. */
  length?: number;
}

/** Air thrown outward from a point. One that is spent blows no more, and a later blast takes its place. */
export interface Blast {
  kind: "blast";
  center: Vec3;
  radius: number;
  /** Near the centre, at its birth. Negative pulls in. */
  speed: number;
  /** Seconds in which it dies away. */
  duration: number;
  birth: number;
}

/** A fan, a thruster or a rotor's downwash, which widens and slows from `start` to `end`. */
export interface Jet {
  kind: "jet";
  start: Vec3;
  end: Vec3;
  /** At `start`. */
  radius: number;
  /** At `start`. */
  speed: number;
  /** Metres of radius that it gains in each metre. */
  spread?: number;
  falloff?: number;
  /** The world's height of a level ground. A jet that comes down on it from above spreads along it. */
  ground?: number;
}

export type VolumeDescription = Storm | Tornado | Tunnel | Ambient | Vortex | Terrain | Shelter | Blast | Jet;

/** @internal */
export const kinds = { storm: c.storm, tornado: c.tornado, tunnel: c.tunnel, ambient: c.ambient, vortex: c.vortex, terrain: c.terrain, shelter: c.shelter, blast: c.blast, jet: c.jet };
