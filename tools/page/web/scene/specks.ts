import { type BufferAttribute, type BufferGeometry, CanvasTexture, Points, PointsMaterial, type Vector3 } from "three";
import { html } from "../widgets/dom";
import { geometryOf } from "./lines";

function disc(): CanvasTexture {
  const canvas = html("canvas", { width: 32, height: 32 });
  const context = canvas.getContext("2d");
  if (context) context.fillStyle = "#fff";
  context?.arc(16, 16, 15, 0, 2 * Math.PI);
  context?.fill();
  return new CanvasTexture(canvas);
}

/** Round dots that keep their size on the screen. */
export class Specks extends Points {
  constructor(count: number, color: string, pixels: number) {
    const material = new PointsMaterial({ color, size: pixels, sizeAttenuation: false, map: disc(), alphaTest: 0.5 });
    super(geometryOf(new Float32Array(3 * count)), material);
    this.frustumCulled = false;
  }

  move(index: number, { x, y, z }: Vector3): void {
    ((this.geometry as BufferGeometry).getAttribute("position") as BufferAttribute).setXYZ(index, x, y, z).needsUpdate =
      true;
  }
}
