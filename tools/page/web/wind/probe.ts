// The wind at one point, which is typed in the bank's axes.
import { type Box3, Vector3 } from "three";
import { inFrame } from "../scene/axes";
import { html, section, setChildren } from "../widgets/dom";
import { number, speed } from "../widgets/format";
import { NumberField } from "../widgets/number_field";
import { metres } from "../widgets/quantities";
import type { Sight } from "./slice";

const toHundredths = (value: number) => Math.round(100 * value) / 100;

export function listed(values: number[]): string {
  return values.map((value) => number(toHundredths(value), 4)).join("; ");
}

export class Probe {
  readonly element: HTMLElement;
  /** For the 3D view: a mark, and the point on the page where it belongs. */
  readonly marker = html("span", "marker probe");
  readonly point = new Vector3();
  private readonly fields = [..."XYZ"].map((axis) => new NumberField(`Point's ${axis}`, metres, () => this.read()));
  private readonly answer = html("output", { class: "answer", "aria-live": "off" });

  /** Where the wind is known only within a box, that is `known`. */
  constructor(
    private readonly sight: Sight,
    private readonly known: Box3 | undefined,
    private time: number,
    private readonly changed: () => void,
  ) {
    const labels = this.fields.map((field, axis) => {
      // A keypad of digits may lack the minus sign.
      field.element.inputMode = "text";
      return html("label", {}, "XYZ"[axis], field.element);
    });
    this.element = section("Wind at a point", html("div", "coordinates", ...labels), this.answer);
  }

  /** In the bank's axes. */
  moveTo(point: number[]): void {
    for (const [axis, field] of this.fields.entries()) field.set(toHundredths(point[axis]));
    this.read();
  }

  showAt(time: number): void {
    this.time = time;
    this.read();
  }

  private read(): void {
    const { source, frame, zero } = this.sight;
    const point = new Vector3(...zero).negate();
    for (const [axis, field] of this.fields.entries()) point.addScaledVector(new Vector3(...frame[axis]), field.value);
    this.marker.hidden = Number.isNaN(point.x);
    if (!this.marker.hidden) this.point.copy(point);
    this.changed();
    if (this.marker.hidden) setChildren(this.answer, html("small", {}, "Type a length for each of X, Y and Z."));
    else if (this.known && !this.known.containsPoint(point))
      setChildren(this.answer, html("small", {}, "The page holds no wind for that point."));
    else {
      const wind = inFrame(frame, new Vector3().fromArray(source.sample(point.toArray(), this.time)));
      setChildren(this.answer, html("span", {}, `${listed(wind)} m/s`), html("strong", {}, speed(Math.hypot(...wind))));
    }
  }
}
