// The rows of the listing: one for each asset, or one for each body.
import { rangeOf } from "../data/series";
import type { Problem, Report } from "../data/types";
import type { Links } from "../links";

export interface Row {
  name: string;
  /** For searching. */
  lowerName: string;
  href: string | undefined;
  /** Among the report's assets or bodies. */
  index: number;
  problems: Problem[];
  models: string[];
  bodies: number;
  bytes: number;
  /** The worst of its bodies'. */
  error: number | null;
}

/** Gathers each problem under the keys that `keysOf` gives it. */
function problemsBy(
  { problems }: Report,
  keysOf: (problem: Problem) => (number | null)[],
): Map<number | null, Problem[]> {
  const gathered = new Map<number | null, Problem[]>();
  for (const problem of problems) {
    for (const key of keysOf(problem)) gathered.set(key, [...(gathered.get(key) ?? []), problem]);
  }
  return gathered;
}

/** Where an asset is best seen. */
export function linkToAsset({ assets, scenes }: Report, links: Links, index: number): string | undefined {
  const { count, pieces, first, volumes } = assets[index];
  if (count > 0) return pieces ? links.to("pieces", index) : links.to("bodies", first);
  return volumes > 0
    ? links.to(
        "wind",
        scenes.findIndex((scene) => scene.asset === index),
      )
    : undefined;
}

export function assetRows(report: Report, links: Links): Row[] {
  const problems = problemsBy(report, (problem) => [problem.asset]);
  return report.assets.map((asset, index) => {
    const bodies = report.bodies.slice(asset.first, asset.first + asset.count);
    const errors = bodies.flatMap((body) => body.error ?? []);
    return {
      name: asset.name,
      lowerName: asset.name.toLowerCase(),
      index,
      href: linkToAsset(report, links, index),
      problems: problems.get(index) ?? [],
      models: [...new Set(bodies.map((body) => body.model as string))].sort().concat(asset.volumes > 0 ? "wind" : []),
      bodies: asset.count,
      bytes: asset.bytes,
      error: errors.length > 0 ? rangeOf(errors)[1] : null,
    };
  });
}

export function bodyRows(report: Report, links: Links): Row[] {
  const named = problemsBy(report, (problem) => problem.bodies);
  const general = problemsBy(report, (problem) => (problem.bodies.length > 0 ? [] : [problem.asset]));
  return report.bodies.map(({ name, asset, role, model, bytes, error }, index) => ({
    name,
    lowerName: name.toLowerCase(),
    href: links.to("bodies", index),
    index,
    problems: [...(named.get(index) ?? []), ...((role === "whole" && general.get(asset)) || [])],
    models: [model],
    bodies: 1,
    bytes,
    error,
  }));
}
