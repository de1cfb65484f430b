// Many bodies or particles at once, over the game's typed arrays. A vector takes three numbers, and a rotation four.
import { Body, putBody } from "./body.js";
import { putColumn, putOutput, putStep, reserve, takeVectors } from "./columns.js";
import { begin, core } from "./core.js";
import type { Address } from "./generated/calls.js";
import * as c from "./generated/structs.js";
import type { Particle } from "./generated/values.js";
import type { StepOptions, Vec3 } from "./types.js";
import type { WindField } from "./wind.js";

export type { Particle };

/** `BodyState` for each of `bodies`. An array may be longer than that, or left out for its default. */
export interface BodyBatch {
  bodies: readonly Body[];
  rotation?: Float32Array;
  velocity?: Float32Array;
  spin?: Float32Array;
  windVelocity?: Float32Array;
  windSpin?: Float32Array;
  centerOfMassBody?: Float32Array;
  density?: Float32Array;
  scale?: Float32Array;
  dragScale?: Float32Array;
}

export interface MassBatch extends BodyBatch {
  mass: Float32Array;
  /** Six numbers: xx, yy, zz, xy, xz, yz. By default that of the shape at uniform density. */
  inertiaBody?: Float32Array;
  gravityScale?: Float32Array;
  /** For a body that is not in free fall: all that the engine will add to its motion. It takes the place of gravity. */
  acceleration?: Float32Array;
  spinAcceleration?: Float32Array;
}

function putBatch(batch: BodyBatch): Address {
  const { bodies } = batch;
  const count = bodies.length;
  const start = core.temporary(c.bodyBatch.size);
  const { at } = c.bodyBatch;
  core.u32[start >> 2] = count;
  const handles = reserve(start + at.body, count, c.body.size);
  for (let i = 0; i < count; ++i) Body.write(handles + i * c.body.size, bodies[i]);
  putColumn(start + at.rotation, "rotation", batch.rotation, count, 4);
  putColumn(start + at.velocity, "velocity", batch.velocity, count, 3);
  putColumn(start + at.spin, "spin", batch.spin, count, 3);
  putColumn(start + at.windVelocity, "windVelocity", batch.windVelocity, count, 3);
  putColumn(start + at.windSpin, "windSpin", batch.windSpin, count, 3);
  putColumn(start + at.centerOfMassBody, "centerOfMassBody", batch.centerOfMassBody, count, 3);
  putColumn(start + at.density, "density", batch.density, count, 1);
  putColumn(start + at.scale, "scale", batch.scale, count, 1);
  putColumn(start + at.dragScale, "dragScale", batch.dragScale, count, 1);
  return start;
}

export function computeForces(batch: BodyBatch, force: Float32Array, torque?: Float32Array): void {
  const calls = begin();
  const count = batch.bodies.length;
  const forces = putOutput("force", force, count);
  const torques = putOutput("torque", torque, count);
  calls.aerobake_compute_forces(putBatch(batch), forces, torques);
  takeVectors(forces, force, count);
  takeVectors(torques, torque, count);
}

/** The stable step: add each impulse at the centre of mass, before the engine adds gravity. */
export function computeImpulses(
  batch: MassBatch,
  step: StepOptions,
  linear: Float32Array,
  angular?: Float32Array,
): void {
  const calls = begin();
  const count = batch.bodies.length;
  if (!batch.mass) throw new TypeError("impulses need the batch's mass");
  const bodies = putBatch(batch);
  const masses = core.temporary(c.massBatch.size);
  const { at } = c.massBatch;
  putColumn(masses + at.mass, "mass", batch.mass, count, 1);
  putColumn(masses + at.gravityScale, "gravityScale", batch.gravityScale, count, 1);
  putColumn(masses + at.acceleration, "acceleration", batch.acceleration, count, 3);
  putColumn(masses + at.spinAcceleration, "spinAcceleration", batch.spinAcceleration, count, 3);
  putColumn(masses + at.inertiaBody, "inertiaBody", batch.inertiaBody, count, 6);
  const linears = putOutput("linear", linear, count);
  const angulars = putOutput("angular", angular, count);
  calls.aerobake_compute_impulses(bodies, masses, putStep(step), linears, angulars);
  takeVectors(linears, linear, count);
  takeVectors(angulars, angular, count);
}

export interface ParticleBatch {
  particle: Particle;
  /** From `anchor`, which is the world's zero by default. */
  position: Float32Array;
  /** Read, and replaced. */
  velocity: Float32Array;
  count?: number;
  anchor?: Vec3;
  wind?: WindField;
  mask?: number;
  density?: number;
  viscosity?: number;
}

/** A particle with the mean drag of a tumbling body. */
export function makeParticle(body: Body, mass: number, scale = 1): Particle {
  const calls = begin();
  const out = core.temporary(c.particle.size);
  calls.aerobake_make_particle(out, putBody(body), mass, scale);
  return c.particle.read(out) as Particle;
}

/** Advances each velocity by one step of gravity and drag. The game moves the particles. */
export function stepParticles(batch: ParticleBatch, time: number, step: StepOptions): void {
  const calls = begin();
  const count = (batch.count ?? batch.velocity.length / 3) >>> 0;
  const start = core.temporary(c.particleBatch.size);
  const { at } = c.particleBatch;
  calls.aerobake_default_particle_batch(start);
  putColumn(start + at.position, "position", batch.position, count, 3);
  putColumn(start + at.velocity, "velocity", batch.velocity, count, 3);
  const { u32, f32 } = core;
  const particle = start + at.particle;
  u32[start >> 2] = count;
  f32[(particle + c.particle.at.mass) >> 2] = batch.particle.mass;
  f32[(particle + c.particle.at.radius) >> 2] = batch.particle.radius ?? 0;
  f32[(particle + c.particle.at.dragArea) >> 2] = batch.particle.dragArea ?? 0;
  if (batch.particle.up) core.writeVec3(particle + c.particle.at.up, batch.particle.up);
  if (batch.anchor) core.writePosition(start + at.anchor, batch.anchor);
  if (batch.wind) u32[(start + at.wind) >> 2] = batch.wind.handle;
  if (batch.mask !== undefined) u32[(start + at.mask) >> 2] = batch.mask;
  if (batch.density !== undefined) f32[(start + at.density) >> 2] = batch.density;
  if (batch.viscosity !== undefined) f32[(start + at.viscosity) >> 2] = batch.viscosity;
  calls.aerobake_step_particles(start, time, putStep(step));
  takeVectors(start + at.velocity, batch.velocity, count);
}
