import { Group } from "three";
import type { Chunk } from "../data/chunks";
import type { WindScene } from "../data/types";
import { axisAlong } from "../scene/axes";
import { choice, Slider } from "../widgets/controls";
import { html, setChildren } from "../widgets/dom";
import { Plot } from "../widgets/plot";
import { Slice } from "./slice";

/** The horizontal or the vertical slice: its map, what moves it, and its plane for the 3D view. */
export class SlicePanel {
  readonly element: HTMLElement;
  readonly object = new Group();
  private readonly map = new Plot();
  private readonly place = html("div", "grow");
  private readonly slices = new Map<number, Slice>();

  constructor(
    private readonly chunk: Chunk<WindScene>,
    level: boolean,
    private readonly changed: () => void,
  ) {
    const { frame, low, high } = chunk.json;
    const first = level ? 1 : high[2] - low[2] > 1.5 * (high[0] - low[0]) ? 0 : 2;
    const sides = [0, 2].map((axis): [number, string] => [axis, axisAlong(frame, axis).name]);
    const controls = html("div", "spread", this.place, !level && choice(sides, first, (axis) => this.cutAcross(axis)));
    this.element = html("section", "map", this.map.element, controls);
    this.cutAcross(first);
  }

  private cutAcross(axis: number): void {
    const slice = this.slices.get(axis) ?? new Slice(this.chunk, axis);
    this.slices.set(axis, slice);
    this.object.add(slice);
    for (const other of this.object.children) other.visible = other === slice;
    const show = (index: number) => {
      slice.show(index, this.map);
      this.changed();
    };
    const last = this.chunk.json.slices.count - 1;
    const first = slice.liveliest();
    const slider = new Slider(axis === 1 ? "Height" : "Place", [0, last, 1], first, (i) => slice.describe(i), show);
    setChildren(this.place, slider.element);
    show(first);
  }
}
