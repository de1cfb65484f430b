import { Box3, type BufferAttribute, type BufferGeometry, Line, LineBasicMaterial, type Vector3 } from "three";
import { geometryOf } from "../scene/lines";
import { palette } from "../widgets/colors";

const mostPoints = 3600;

/** The line that a body has flown. When it is full, it drops every other point. */
export class Trail extends Line {
  readonly bounds = new Box3();
  private count = 0;

  constructor() {
    super(geometryOf(new Float32Array(3 * mostPoints)), new LineBasicMaterial({ color: palette.sky }));
    this.frustumCulled = false;
  }

  extend(point: Vector3): void {
    const geometry = this.geometry as BufferGeometry;
    const points = geometry.getAttribute("position") as BufferAttribute;
    if (this.count === mostPoints) {
      this.count /= 2;
      for (let i = 0; i < this.count; ++i) points.copyAt(i, points, 2 * i);
    }
    points.setXYZ(this.count++, point.x, point.y, point.z).needsUpdate = true;
    geometry.setDrawRange(0, this.count);
    this.bounds.expandByPoint(point);
  }
}
