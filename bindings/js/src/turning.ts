// The little geometry that the adapters need.
import type { Quat, Vec3 } from "./types.js";

export const zero: Readonly<Vec3> = { x: 0, y: 0, z: 0 };
export const unitAxes = [
  { ...zero, x: 1 },
  { ...zero, y: 1 },
  { ...zero, z: 1 },
];

/** `out` may be `v`. */
export function rotate(q: Quat, v: Vec3, out: Vec3 = { x: 0, y: 0, z: 0 }): Vec3 {
  const x = 2 * (q.y * v.z - q.z * v.y);
  const y = 2 * (q.z * v.x - q.x * v.z);
  const z = 2 * (q.x * v.y - q.y * v.x);
  out.x = v.x + q.w * x + q.y * z - q.z * y;
  out.y = v.y + q.w * y + q.z * x - q.x * z;
  out.z = v.z + q.w * z + q.x * y - q.y * x;
  return out;
}

export function inverse({ x, y, z, w }: Quat): Quat {
  return { x: -x, y: -y, z: -z, w };
}

export function dot(a: Vec3, b: Vec3): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

/** `a`, and `b` times `factor`. */
export function sum(a: Vec3, b: Vec3, factor: number): Vec3 {
  return { x: a.x + b.x * factor, y: a.y + b.y * factor, z: a.z + b.z * factor };
}

/** Turns by `b`, and then by `a`. It has unit length, so that rounding does not add up. */
export function product(a: Quat, b: Quat): Quat {
  const x = a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y;
  const y = a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z;
  const z = a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x;
  const w = a.w * b.w - dot(a, b);
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  return { x: x / length, y: y / length, z: z / length, w: w / length };
}

/** What a steady spin does in `dt` seconds. */
export function turnBy(spin: Vec3, dt: number): Quat {
  const speed = Math.sqrt(dot(spin, spin));
  const half = (speed * dt) / 2;
  return { ...sum(zero, spin, speed > 0 ? Math.sin(half) / speed : 0), w: Math.cos(half) };
}

/** Of points that are scaled, along the axes that `axes` turns into theirs. */
export function boxOf(points: ArrayLike<number>, scale: Vec3, axes: Quat): { center: Vec3; size: Vec3 } {
  const [x, y, z] = unitAxes.map((axis) => {
    const along = rotate(axes, axis);
    let [low, high] = [Infinity, -Infinity];
    for (let i = 0; i < points.length; i += 3) {
      const reach =
        points[i] * scale.x * along.x + points[i + 1] * scale.y * along.y + points[i + 2] * scale.z * along.z;
      low = Math.min(low, reach);
      high = Math.max(high, reach);
    }
    return { low, high };
  });
  return boxBetween(x, y, z);
}

export function boxBetween(...[x, y, z]: { low: number; high: number }[]): { center: Vec3; size: Vec3 } {
  return {
    center: { x: (x.high + x.low) / 2, y: (y.high + y.low) / 2, z: (z.high + z.low) / 2 },
    size: { x: x.high - x.low, y: y.high - y.low, z: z.high - z.low },
  };
}
