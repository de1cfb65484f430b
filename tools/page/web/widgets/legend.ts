import type { Ramp } from "./colors";
import { html } from "./dom";
import { number, ticks } from "./format";

/** A colour's name. */
export function swatch(
  color: string,
  label: string,
  shape: "block" | "line" | "dashed" | "ring" | "dot" = "block",
): HTMLElement {
  return html("span", "swatch", html("i", { class: shape, style: `color:${color}` }), label);
}

export function rampLegend(title: string, ramp: Ramp, low: number, high: number): HTMLElement {
  const marks = ticks(low, high, 6).map((value) =>
    html("span", { style: `left:${high > low ? (100 * (value - low)) / (high - low) : 0}%` }, number(value)),
  );
  const bar = html("i", { style: `background:linear-gradient(to right,${ramp.stops.join(",")})` });
  return html("div", "ramp", html("span", {}, title), html("div", {}, bar, ...marks));
}
