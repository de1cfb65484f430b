// Written by scripts/generate_bindings.py from the C headers. Do not edit.
// test/layout.test.mjs holds these to the compiler's layout.
import { array, bool, choice, counted, f32, f64, grid, opaque, pointer, struct, text, u32 } from "../layout.js";

const model = choice(["box", "plainBox", "table", "primitives"]);
const windKind = choice(["storm", "tornado", "tunnel", "ambient", "vortex", "terrain", "shelter", "blast", "jet"]);
export const vec3 = struct("vec3", {
  x: f32,
  y: f32,
  z: f32,
}, true);
export const position = struct("position", {
  x: f64,
  y: f64,
  z: f64,
}, true);
export const quat = struct("quat", {
  x: f32,
  y: f32,
  z: f32,
  w: f32,
}, true);
export const inertia = struct("inertia", {
  xx: f32,
  yy: f32,
  zz: f32,
  xy: f32,
  xz: f32,
  yz: f32,
}, true);
export const body = struct("body", {
  opaque: opaque(12),
  opaqueNumbers: opaque(8),
}, true);
export const customBody = struct("custom_body", {
  opaque: opaque(384, 8),
}, true);
export const bodyInfo = struct("body_info", {
  model: model,
  origin: vec3,
  size: vec3,
  area: f32,
  volume: f32,
  centroid: vec3,
  inertiaPerKg: inertia,
  parent: u32,
  restPosition: vec3,
  restRotation: quat,
  primitiveCount: u32,
  nodeRotation: quat,
  porosity: f32,
}, true);
export const water = struct("water", {
  velocity: vec3,
  density: f32,
  viscosity: f32,
});
export const primitiveState = struct("primitive_state", {
  angles: counted(f32),
  water: water,
  viscosity: f32,
  down: vec3,
});
export const bodyState = struct("body_state", {
  rotation: quat,
  velocity: vec3,
  spin: vec3,
  windVelocity: vec3,
  windSpin: vec3,
  centerOfMassBody: vec3,
  density: f32,
  scale: f32,
  dragScale: f32,
  primitives: primitiveState,
});
export const bodyBatch = struct("body_batch", {
  count: u32,
  body: opaque(8),
  rotation: opaque(8),
  velocity: opaque(8),
  spin: opaque(8),
  windVelocity: opaque(8),
  windSpin: opaque(8),
  centerOfMassBody: opaque(8),
  density: opaque(8),
  scale: opaque(8),
  dragScale: opaque(8),
  primitives: opaque(8),
  path: u32,
}, true);
export const wrench = struct("wrench", {
  force: vec3,
  torque: vec3,
}, true);
export const impulse = struct("impulse", {
  linear: vec3,
  angular: vec3,
}, true);
export const stepOptions = struct("step_options", {
  dt: f32,
  gravity: vec3,
});
export const massBatch = struct("mass_batch", {
  mass: opaque(8),
  inertiaBody: opaque(8),
  gravityScale: opaque(8),
  acceleration: opaque(8),
  spinAcceleration: opaque(8),
}, true);
const curvePoint = array(f32, 2, 2);
const curve = counted(curvePoint);
export const orbit = struct("orbit", {
  radius: f32,
  period: f32,
}, true);
export const gust = struct("gust", {
  strength: f32,
  period: f32,
  length: f32,
  seed: u32,
});
export const storm = struct("storm", {
  base: position,
  radius: f32,
  height: f32,
  velocity: vec3,
  spin: f32,
  falloff: f32,
});
export const tornado = struct("tornado", {
  base: position,
  height: f32,
  radius: curve,
  spin: f32,
  tangentialSpeed: f32,
  radialSpeed: f32,
  upSpeed: f32,
  tangential: curve,
  radial: curve,
  up: curve,
  byHeight: curve,
  upByHeight: curve,
  orbits: array(orbit, 0, 3),
  topLag: f32,
  falloff: f32,
  groundLayer: f32,
  gust: gust,
});
export const tunnelPoint = struct("tunnel_point", {
  position: position,
  radius: f32,
  speed: f32,
  updraft: f32,
  pullIn: f32,
  tangent: vec3,
});
export const tunnel = struct("tunnel", {
  points: counted(tunnelPoint),
  falloff: f32,
});
export const ambient = struct("ambient", {
  velocity: vec3,
  profile: curve,
  gust: gust,
});
export const vortex = struct("vortex", {
  start: position,
  end: position,
  coreRadius: f32,
  radius: f32,
  speed: f32,
  decay: f32,
  birth: f64,
  falloff: f32,
});
export const terrain = struct("terrain", {
  base: position,
  spacing: f32,
  heights: grid(f32),
  columns: u32,
  rows: u32,
  reach: f32,
});
export const shelter = struct("shelter", {
  center: position,
  size: vec3,
  rotation: quat,
  radius: f32,
  strength: f32,
  length: f32,
});
export const blast = struct("blast", {
  center: position,
  radius: f32,
  speed: f32,
  duration: f32,
  birth: f64,
});
export const jet = struct("jet", {
  start: position,
  end: position,
  radius: f32,
  speed: f32,
  spread: f32,
  falloff: f32,
  ground: f64,
});
export const windComplaint = struct("wind_complaint", {
  key: text,
  text: text,
  point: u32,
}, true);
export const wind = struct("wind", {
  velocity: vec3,
  spin: vec3,
}, true);
export const focus = struct("focus", {
  position: position,
  radius: f32,
}, true);
export const windBatch = struct("wind_batch", {
  count: u32,
  position: opaque(8),
  mask: opaque(8),
  exposure: opaque(8),
  hint: opaque(8),
  waking: bool,
  path: u32,
  dt: f32,
}, true);
export const particle = struct("particle", {
  mass: f32,
  radius: f32,
  dragArea: f32,
  up: vec3,
});
export const particleBatch = struct("particle_batch", {
  count: u32,
  particle: particle,
  anchor: position,
  position: opaque(8),
  velocity: opaque(8),
  wind: opaque(4),
  mask: u32,
  density: f32,
  viscosity: f32,
});
export const windInfo = struct("wind_info", {
  name: text,
  kind: windKind,
  mask: u32,
  position: position,
  bounded: bool,
  low: position,
  high: position,
  birth: f64,
  period: f32,
  itemCount: u32,
  record: opaque(8),
  duration: f64,
}, true);
export const part = struct("part", {
  body: opaque(20),
  position: vec3,
  rotation: quat,
  stretch: vec3,
});
export const engineBody = struct("engine_body", {
  position: position,
  rotation: quat,
  velocity: vec3,
  spin: vec3,
  gravity: vec3,
  inverseMass: f32,
  inverseInertia: vec3,
  principalAxes: quat,
  presence: u32,
  shapeStamp: u32,
}, true);
export const enginePush = struct("engine_push", {
  handle: opaque(8, 8),
  impulse: impulse,
  spinGain: vec3,
  keepAwake: bool,
  maySleep: bool,
}, true);
export const engineShape = struct("engine_shape", {
  center: vec3,
  size: vec3,
  stretch: vec3,
});
export const engineDamping = struct("engine_damping", {
  linear: f32,
  angular: f32,
  maxSpin: f32,
  linearRate: f32,
  angularRate: f32,
}, true);
export const engineHit = struct("engine_hit", {
  distance: f32,
  normal: vec3,
  friction: f32,
  velocity: vec3,
  porosity: f32,
  hasObstacle: bool,
  obstacle: opaque(8, 8),
}, true);
export const airOptions = struct("air_options", {
  structSize: opaque(4),
  wind: opaque(4),
  density: f32,
  viscosity: f32,
  water: water,
  maxWakes: u32,
  maxWakeChecks: u32,
  friction: f32,
  wakeInterval: f32,
  allocator: opaque(12),
  steadyWind: vec3,
  shelter: bool,
  maxRays: u32,
  shelterRange: f32,
  shelterFilter: opaque(8),
});
export const attachOptions = struct("attach_options", {
  structSize: opaque(4),
  scale: f32,
  dragScale: f32,
  mask: u32,
  rotation: quat,
  centerOfMassBody: pointer(vec3),
  stretch: pointer(vec3),
  shelter: bool,
});
export const drawOptions = struct("draw_options", {
  structSize: opaque(4),
  volumes: bool,
  forces: f32,
  windSeconds: f32,
  shelter: bool,
});
export const airLoad = struct("air_load", {
  structSize: opaque(4),
  wind: wind,
  wrench: wrench,
  openShare: f32,
}, true);
export const probeOptions = struct("probe_options", {
  velocity: vec3,
  mask: u32,
  rays: u32,
  body: opaque(8, 8),
});
export const shelteredWind = struct("sheltered_wind", {
  wind: wind,
  openShare: f32,
}, true);
export const airPiece = struct("air_piece", {
  handle: opaque(8, 8),
  body: opaque(20),
}, true);
