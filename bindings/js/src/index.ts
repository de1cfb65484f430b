export {
  Air,
  type AirOptions,
  type AttachOptions,
  type DrawOptions,
  type ProbeOptions,
  type ShelteredWind,
} from "./air.js";
export { Bank, type VolumeInfo } from "./bank.js";
export {
  type BodyBatch,
  computeForces,
  computeImpulses,
  type MassBatch,
  makeParticle,
  type Particle,
  type ParticleBatch,
  stepParticles,
} from "./batch.js";
export { Body, type BodyInfo, type BodyState, type Part } from "./body.js";
export { AerobakeError, version } from "./core.js";
export * from "./engine.js";
export { Status } from "./generated/values.js";
export type * from "./generated/volumes.js";
export { init } from "./init.js";
export type { ModuleSource } from "./loading.js";
export type { Inertia, Quat, StepOptions, Vec3, Water, Wind, Wrench } from "./types.js";
export { Volume, type WindBatch, WindField } from "./wind.js";
