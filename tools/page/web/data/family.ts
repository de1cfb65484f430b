// How a report's bodies belong together.
import { sequence } from "./series";
import type { Problem, Report } from "./types";

/** Of an asset's bodies, those that break no further. With `whole`, only those that lie below it. */
export function leavesOf({ assets, bodies }: Report, asset: number, whole?: number): number[] {
  const members = sequence(assets[asset].count)
    .map((i) => assets[asset].first + i)
    .filter((member) => bodies[member].role !== "node");
  const parents = new Set(members.map((member) => bodies[member].parent));
  const isBelow = (body: number | null): boolean => body !== null && (body === whole || isBelow(bodies[body].parent));
  return members.filter((member) => !parents.has(member) && (whole === undefined || isBelow(bodies[member].parent)));
}

/** Those that name the body, and if it is a whole those of its whole asset. */
export function problemsOf({ problems, bodies }: Report, body: number): Problem[] {
  const { asset, role } = bodies[body];
  return problems.filter(
    (problem) =>
      problem.asset === asset && (problem.bodies.includes(body) || (problem.bodies.length === 0 && role === "whole")),
  );
}
