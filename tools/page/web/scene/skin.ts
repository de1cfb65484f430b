// Makes triangles fit to draw: smooth where they are round, sharp at creases, and fine enough to paint.
import {
  type BufferGeometry,
  Color,
  DoubleSide,
  Float32BufferAttribute,
  MeshPhongMaterial,
  type MeshPhongMaterialParameters,
  Vector3,
} from "three";
import type { TriangleMesh } from "../data/chunks";
import { clamp } from "../data/series";
import { geometryOf } from "./lines";

const smoothCosine = Math.cos((32 * Math.PI) / 180);

export function matte(color: string, more: MeshPhongMaterialParameters = {}): MeshPhongMaterial {
  return new MeshPhongMaterial({ color, specular: new Color("#161616"), shininess: 24, side: DoubleSide, ...more });
}

export function glassy(color: string, opacity: number): MeshPhongMaterial {
  return matte(color, { transparent: true, opacity, depthWrite: false });
}

export class Skin {
  readonly points: number[] = [];
  readonly normals: number[] = [];
  corners: number[] = [];

  /** `flipped` adds the back of the triangles. */
  add({ points, corners }: TriangleMesh, flipped = false): this {
    const point = (corner: number) => new Vector3().fromArray(points, 3 * corners[corner]);
    const faces: Vector3[] = [];
    const around: { normal: Vector3; angle: number }[][] = [];
    for (let first = 0; first < corners.length; first += 3) {
      const ends = [point(first), point(first + 1), point(first + 2)];
      const edges = ends.map((end, k) => ends[(k + 1) % 3].clone().sub(end).normalize());
      const normal = edges[0]
        .clone()
        .cross(edges[1])
        .normalize()
        .multiplyScalar(flipped ? -1 : 1);
      faces.push(normal);
      for (let k = 0; k < 3; ++k) {
        around[corners[first + k]] ??= [];
        around[corners[first + k]].push({ normal, angle: Math.acos(clamp(-edges[k].dot(edges[(k + 2) % 3]), -1, 1)) });
      }
    }

    const made: { normal: Vector3; index: number }[][] = [];
    for (let i = 0; i < corners.length; ++i) {
      const face = Math.floor(i / 3);
      const corner = flipped ? 3 * face + 2 - (i % 3) : i;
      const vertex = corners[corner];
      const normal = new Vector3();
      for (const other of around[vertex]) {
        if (other.normal.dot(faces[face]) > smoothCosine) normal.addScaledVector(other.normal, other.angle);
      }
      if (normal.normalize().lengthSq() === 0) normal.y = 1;
      made[vertex] ??= [];
      let same = made[vertex].find((other) => other.normal.dot(normal) > 0.9995);
      if (!same) {
        same = { normal, index: this.points.length / 3 };
        made[vertex].push(same);
        this.points.push(...point(corner).toArray());
        this.normals.push(normal.x, normal.y, normal.z);
      }
      this.corners.push(same.index);
    }
    return this;
  }

  /** Halves long edges until none is longer than `longest`, or there are `most` triangles. */
  refine(longest: number, most: number): this {
    const { points, normals } = this;
    const middles = new Map<number, number>();
    const middle = (a: number, b: number) => {
      const key = Math.min(a, b) * 2 ** 26 + Math.max(a, b);
      const index = middles.get(key) ?? points.length / 3;
      if (!middles.has(key)) {
        for (const values of [points, normals]) {
          for (let k = 0; k < 3; ++k) values.push((values[3 * a + k] + values[3 * b + k]) / 2);
        }
        middles.set(key, index);
      }
      return index;
    };
    const span = (a: number, b: number) =>
      Math.hypot(
        points[3 * a] - points[3 * b],
        points[3 * a + 1] - points[3 * b + 1],
        points[3 * a + 2] - points[3 * b + 2],
      );

    for (let before = 0; before < this.corners.length && this.corners.length < 3 * most; ) {
      before = this.corners.length;
      const finer: number[] = [];
      for (let first = 0; first < before; first += 3) {
        const ends = this.corners.slice(first, first + 3);
        const spans = ends.map((end, k) => span(end, ends[(k + 1) % 3]));
        const k = spans.indexOf(Math.max(...spans));
        const [a, b, c] = [ends[k], ends[(k + 1) % 3], ends[(k + 2) % 3]];
        if (spans[k] > longest) finer.push(a, middle(a, b), c, middle(a, b), b, c);
        else finer.push(a, b, c);
      }
      this.corners = finer;
    }
    return this;
  }

  geometry(): BufferGeometry {
    const geometry = geometryOf(this.points).setAttribute("normal", new Float32BufferAttribute(this.normals, 3));
    geometry.setIndex(this.corners);
    return geometry;
  }
}
