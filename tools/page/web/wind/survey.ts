// Finds where a volume blows, and how hard. A lattice would miss a vortex's core, so it climbs to the peak.
import { Box3, Vector3 } from "three";
import type { Chunk } from "../data/chunks";
import { sequence } from "../data/series";
import type { Triple, Winds, WindVolume } from "../data/types";
import { speedsOf, type WindSource } from "../live/wind";

export interface Peak {
  volume: WindVolume;
  speed: number;
  point: Vector3;
}

/** Roberts' additive recurrence spreads any number of points evenly over the unit cube. */
export function spreadPoint(index: number): Vector3 {
  return new Vector3(...[0.8191725134, 0.6710436067, 0.5497004779].map((step) => (0.5 + step * index) % 1));
}

export function boxOf({ low, high }: { low: Triple; high: Triple }): Box3 {
  return new Box3(new Vector3(...low), new Vector3(...high));
}

/** They only change another volume's wind. */
export function isPassive({ kind }: { kind: string }): boolean {
  return kind === "shelter" || kind === "terrain";
}

/** When a blast is spent. Infinity for a volume that blows on. */
export function endOf({ birth, duration }: WindVolume): number {
  return duration ? birth + duration : Infinity;
}

/** Points within a volume: in its capsuloids if it has any, and else in its box. */
export function pointsIn(volume: WindVolume, chunk: Chunk<Winds>, count: number): Vector3[] {
  const box = boxOf(volume);
  const ends = volume.capsuloids ? chunk.numbers(volume.capsuloids) : undefined;
  return sequence(count).map((i) => {
    if (!ends) return spreadPoint(i).multiply(box.getSize(new Vector3())).add(box.min);
    const place = ((i * Math.SQRT2) % 1) * (ends.length / 8);
    const at = 8 * Math.floor(place);
    const radius = ends[at + 3] + (ends[at + 7] - ends[at + 3]) * (place % 1);
    const center = new Vector3().fromArray(ends, at).lerp(new Vector3().fromArray(ends, at + 4), place % 1);
    return center.addScaledVector(spreadPoint(i).subScalar(0.5), 1.2 * radius);
  });
}

export function fastestOf(source: WindSource, points: Vector3[], time: number): { speed: number; point: Vector3 } {
  const speeds = speedsOf(
    source.sample(
      points.flatMap((point) => point.toArray()),
      time,
    ),
  );
  const best = speeds.indexOf(Math.max(...speeds));
  return { speed: speeds[best] ?? 0, point: points[Math.max(best, 0)] };
}

/** Over `seconds` from its birth. */
export function peakOf(source: WindSource, volume: WindVolume, chunk: Chunk<Winds>, seconds: number): Peak {
  const box = boxOf(volume);
  const seeds = pointsIn(volume, chunk, 300);
  const peaks = [0, 0.31, 0.73].map((share) => {
    const time = volume.birth + share * seconds;
    let best = fastestOf(source, seeds, time);
    let reach = box.getSize(new Vector3()).length() / 4;
    for (let round = 0; round < 40; ++round, reach *= 0.8) {
      const near = sequence(16).map((i) =>
        spreadPoint(16 * round + i)
          .subScalar(0.5)
          .multiplyScalar(reach)
          .add(best.point),
      );
      best = fastestOf(source, [best.point, ...near.map((point) => box.clampPoint(point, point))], time);
    }
    return best;
  });
  return { volume, ...peaks.reduce((most, peak) => (peak.speed > 1.001 * most.speed ? peak : most)) };
}
