import { Group, Vector3 } from "three";
import { axisAlong } from "../scene/axes";
import { discard } from "../scene/stage";
import { amountRamp } from "../widgets/colors";
import { choice } from "../widgets/controls";
import { html, setChildren } from "../widgets/dom";
import { roundStep, speed } from "../widgets/format";
import { rampLegend } from "../widgets/legend";
import { TypedSlider } from "../widgets/number_field";
import { Plot } from "../widgets/plot";
import { metres } from "../widgets/quantities";
import { listed } from "./probe";
import { type Sight, Slice } from "./slice";

/** The horizontal or the vertical slice: its map, what moves it, and its plane for the 3D view. */
export class SlicePanel {
  readonly element: HTMLElement;
  readonly object = new Group();
  private readonly map = new Plot();
  private readonly mover = html("div", "grow");
  private readonly reading = html("output", "reading");
  private slice: Slice;
  private place = 0;
  private pointer: [number, number] | undefined;

  /** `picked` is told of a click on the map, in the bank's axes. */
  constructor(
    private readonly sight: Sight,
    level: boolean,
    private time: number,
    private readonly changed: () => void,
    picked: (point: number[]) => void,
  ) {
    const size = sight.box.getSize(new Vector3());
    const first = level ? 1 : size.z > 1.5 * size.x ? 0 : 2;
    const sides = [0, 2].map((axis): [number, string] => [axis, axisAlong(sight.frame, axis).name]);
    const turn = (axis: number) => {
      this.slice = this.cutAcross(axis);
      this.showAt(this.time);
    };
    const controls = html("div", "spread", this.mover, !level && choice(sides, first, turn));
    this.element = html("section", "map", this.map.element, this.reading, controls);
    this.map.onPoint((pointer) => {
      this.pointer = pointer;
      this.read();
    });
    this.map.element.addEventListener("click", () => {
      if (this.pointer) picked(this.slice.read(this.place, this.pointer, this.time).point);
    });
    this.slice = this.cutAcross(first);
  }

  showAt(time: number): void {
    this.time = time;
    const scale = this.sight.fastest > 0 && rampLegend("m/s", amountRamp, 0, this.sight.fastest);
    this.map.show(
      this.slice.axis === 1 ? "Horizontal slice" : "Vertical slice",
      [scale],
      this.slice.show(this.place, time),
    );
    this.read();
    this.changed();
  }

  private cutAcross(axis: number): Slice {
    const slice = new Slice(this.sight, axis);
    discard(this.object);
    this.object.add(slice);
    const { from, to } = slice.axisOf(axis);
    const step = roundStep(Math.abs(to - from) / 1000 || 1);
    const snapped = (place: number) => Number((Math.round(place / step) * step).toPrecision(12));
    const range: [number, number, number] = [snapped(Math.min(from, to)), snapped(Math.max(from, to)), step];
    const slider = new TypedSlider(axis === 1 ? "Height" : "Place", range, metres, (place) => {
      this.place = place;
      this.showAt(this.time);
    });
    this.place = snapped(slice.windiest(this.time));
    slider.set(this.place);
    setChildren(this.mover, slider.element);
    return slice;
  }

  private read(): void {
    if (!this.pointer) {
      setChildren(this.reading, html("small", {}, "Point at the map for the wind there."));
      return;
    }
    const { point, wind } = this.slice.read(this.place, this.pointer, this.time);
    this.reading.title = `Wind: ${listed(wind)} m/s`;
    setChildren(
      this.reading,
      html("span", {}, `At ${listed(point)} m`),
      html("strong", {}, speed(Math.hypot(...wind))),
    );
  }
}
