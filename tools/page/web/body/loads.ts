// Looks up the force and torque that the runtime gave, and splits them along and across the wind.
import { Vector3 } from "three";
import type { Body } from "../data/chunks";
import { rangeOf, sequence } from "../data/series";
import type { WindSpeed } from "../data/types";
import { radiusOf } from "../scene/figure";
import { type Bearing, Compass, directionOf } from "./compass";

export interface Load {
  bearing: Bearing;
  from: Vector3;
  force: Vector3;
  /** About the centre of mass. */
  torque: Vector3;
  drag: number;
  /** Across the wind, toward the top of the page. */
  lift: number;
  /** Across the wind, and level. */
  side: number;
  /** From the centre of mass to the nearest point on the force's line. */
  lever: Vector3;
}

/** One body at one wind speed. */
export class Loads {
  readonly compass: Compass;
  readonly greatestForce: number;
  readonly greatestTorque: number;
  private readonly forces: Vector3[];
  private readonly torques: Vector3[];

  constructor(
    body: Body,
    speedIndex: number,
    readonly wind: WindSpeed,
  ) {
    const { headings, tables } = body.json.forces;
    const table = tables[Math.min(speedIndex, tables.length - 1)];
    this.compass = new Compass(headings);
    [this.forces, this.torques] = [table.force, table.torque].map((packed) => {
      const values = body.numbers(packed);
      return sequence(values.length / 3).map((i) =>
        new Vector3().fromArray(values, 3 * i).multiplyScalar(wind.pressure),
      );
    });
    const greatest = (vectors: Vector3[]) => rangeOf(vectors.map((vector) => vector.length()))[1];
    this.greatestForce = greatest(this.forces);
    // So that a ball's rounding is not drawn as a great torque.
    this.greatestTorque = Math.max(greatest(this.torques), (this.greatestForce * radiusOf(body.json)) / 20);
  }

  /** At the sampled direction nearest to `wanted`. */
  at(wanted: Bearing): Load {
    const bearing = this.compass.nearest(wanted);
    const force = this.forces[this.compass.indexOf(bearing)];
    const torque = this.torques[this.compass.indexOf(bearing)];
    const from = directionOf(bearing);
    const level = directionOf({ heading: bearing.heading + 90, elevation: 0 });
    const along = (axis: Vector3) => (Math.abs(force.dot(axis)) > 1e-4 * this.greatestForce ? force.dot(axis) : 0);
    const lever = force
      .clone()
      .cross(torque)
      .divideScalar(force.lengthSq() || 1);
    return {
      bearing,
      from,
      force,
      torque,
      drag: -along(from),
      lift: along(from.clone().cross(level)),
      side: along(level),
      lever,
    };
  }

  /** Blended between samples, for a smooth map. */
  dragField(): (bearing: Bearing) => number {
    const { headings, step } = this.compass;
    const drags = this.forces.map(
      (force, i) =>
        -force.dot(directionOf({ heading: (i % headings) * step, elevation: Math.floor(i / headings) * step - 90 })),
    );
    return (bearing) => this.compass.around(bearing).reduce((sum, [index, weight]) => sum + drags[index] * weight, 0);
  }
}
