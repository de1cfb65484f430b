// What a playback draws of its flyers.
import { type Group, Matrix4, Quaternion, Vector3 } from "three";
import type { Stage } from "../scene/stage";
import type { Child } from "../widgets/dom";
import type { Tracks } from "./tracks";

export interface Cast {
  readonly object: Group;
  /** The ways to watch it, of which the first is the usual. */
  readonly shots: { label: string; take(stage: Stage): void }[];
  showAt(frame: number, stage: Stage): void;
  controls(redraw: () => void): Child[];
  legend(): Child[];
}

/** Carries the camera along with a moving point, while it is active. */
export class Follower {
  readonly place = new Vector3();
  active = false;

  moveTo(place: Vector3, stage: Stage): void {
    if (this.active) stage.carry(place.clone().sub(this.place));
    this.place.copy(place);
  }
}

const scratch = { matrix: new Matrix4(), position: new Vector3(), rotation: new Quaternion(), scale: new Vector3() };

/** For a figure whose zero is its centre of mass. The result lasts until the next call. */
export function poseOf(tracks: Tracks, flyer: number, frame: number, size: number): Matrix4 {
  const { matrix, position, rotation, scale } = scratch;
  return matrix.compose(
    tracks.position(flyer, frame, position),
    tracks.rotation(flyer, frame, rotation),
    scale.setScalar(size),
  );
}
