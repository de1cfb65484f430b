// Moves a camera about its target from the keyboard.
import { type PerspectiveCamera, Spherical, Vector3 } from "three";

export const keyHelp = "Arrows orbit, Shift with arrows pans, + and − zoom, and Home resets the view.";

const arrows: Partial<Record<string, [right: number, up: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
/** With the signs that share their keys. */
const zooms: Partial<Record<string, number>> = { "+": 0.8, "=": 0.8, "-": 1.25, _: 1.25 };
const turn = Math.PI / 18;

/** The camera goes the way of the arrow. False for a key that does not move it. */
export function steer({ key, shiftKey }: KeyboardEvent, camera: PerspectiveCamera, target: Vector3): boolean {
  const [arrow, zoom] = [arrows[key], zooms[key]];
  const offset = camera.position.clone().sub(target);
  if (zoom) offset.multiplyScalar(zoom);
  else if (!arrow) return false;
  else if (shiftKey)
    target.addScaledVector(new Vector3(...arrow, 0).applyQuaternion(camera.quaternion), offset.length() / 30);
  else {
    const { radius, phi, theta } = new Spherical().setFromVector3(offset);
    offset.setFromSpherical(new Spherical(radius, phi - turn * arrow[1], theta + turn * arrow[0]).makeSafe());
  }
  camera.position.copy(target).add(offset);
  return true;
}
