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
  // In a folder of banks, two files may give the same names.
  const shared = report.bodies.some(({ name, asset }) => name === row.name && asset !== row.asset);
  const rule = (rows: BodyRow[], ...settings: (string | false)[]) =>
    [
      "[[rule]]",
      shared && `asset = ${quoted(`/${literal(report.assets[row.asset].path)}`)}`,
      `body = ${selection(report, rows, row.name)}`,
      ...settings,
    ]
      .map((line) => (line ? `${line}\n` : ""))
      .join("");
  const weight = row.density > 0 ? `density = ${figure((row.density * mass) / row.mass)}` : `mass = ${figure(mass)}`;
  const fall = tuning.fallOfWhole ?? row.fall;
  const own = rule([row], weight, fall > 0 && `fall_speed = ${figure(fall)}`);
  if (tuning.fallOfPieces === undefined) return own;
  // The sandbox may hold only the first of them.
  const pieces = leavesOf(report, row.asset, report.bodies.indexOf(row)).map((piece) => report.bodies[piece]);
  return `${own}\n${rule(pieces, `fall_speed = ${figure(tuning.fallOfPieces)}`)}`;
}

/** What else a bake of the rule must change, or cannot. */
export function remarkOnRule({ row }: Subject["whole"]): string {
  if (row.partsDiffer) return "Some of its parts have weights of their own, which they keep.";
  return row.role === "whole"
    ? ""
    : "Its whole weighs what its parts do. If that has a mass, the other parts share what is left.";
}
