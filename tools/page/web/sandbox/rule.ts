// The rules for aerobake.toml that bake what the sandbox shows, and touch no other body.
import { leavesOf } from "../data/family";
import type { BodyRow, Report } from "../data/types";
import type { Subject } from "./subject";
import type { Tuning } from "./tuning";

/** A TOML string. */
const quoted = (text: string) => JSON.stringify(text).replaceAll("\u007f", "\\u007f");

/** A glob that takes the text as it stands. */
const literal = (text: string) => text.replace(/[*?[]/g, "[$&]").replaceAll("\\", "?");

const figure = (value: number) => Number(value.toPrecision(7));

/** The `body` of a rule for these bodies alone: their exact names, or a glob for all that is below `above`. */
function selection({ bodies }: Report, rows: BodyRow[], above: string): string {
  if (rows.length === 1) return quoted(`/${rows[0].name}`);
  const start = `${above}/`.toLowerCase();
  const isBelow = ({ name }: BodyRow) => name.toLowerCase().startsWith(start);
  if (bodies.filter(isBelow).length === rows.length && rows.every(isBelow)) return quoted(`${literal(above)}/*`);
  return `[\n${rows.map(({ name }) => `  ${quoted(`/${name}`)},\n`).join("")}]`;
}

/** `mass` is the whole's. */
export function rulesFor(report: Report, { whole }: Subject, mass: number, tuning: Tuning): string {
  const { row } = whole;
  // Two banks of one bake may share names, and the baker keeps the files that a rule leaves out in its cache.
  const { path } = report.assets[row.asset];
  const rule = (rows: BodyRow[], ...settings: (string | false)[]) =>
    [
      "[[rule]]",
      path !== "" && `asset = ${quoted(`/${literal(path)}`)}`,
      `body = ${selection(report, rows, row.name)}`,
      ...settings,
    ]
      .map((line) => (line ? `${line}\n` : ""))
      .join("");
  const weight = row.density > 0 ? `density = ${figure((row.density * mass) / row.mass)}` : `mass = ${figure(mass)}`;
  const fall = tuning.fallOfWhole ?? row.fall;
  // A weight that was not typed stays with the rule that gives it now.
  const weighs =
    tuning.mass !== undefined || row.mass === 0 || (tuning.fallOfWhole ?? tuning.fallOfPieces) === undefined;
  const own =
    weighs || tuning.fallOfWhole ? rule([row], weighs && weight, fall > 0 && `fall_speed = ${figure(fall)}`) : "";
  if (tuning.fallOfPieces === undefined) return own;
  // The sandbox may hold only the first of them.
  const pieces = leavesOf(report, row.asset, report.bodies.indexOf(row)).map((piece) => report.bodies[piece]);
  return `${own && `${own}\n`}${rule(pieces, `fall_speed = ${figure(tuning.fallOfPieces)}`)}`;
}

/** What else a bake of the rule must change, or cannot. */
export function remarkOnRule({ row }: Subject["whole"]): string {
  if (row.partsDiffer) return "Some of its parts have weights of their own, which they keep.";
  return row.role === "whole"
    ? ""
    : "The whole's mass follows this part's. If a rule fixes that mass, the other parts adjust instead.";
}
