// The wind of one asset: slices, path lines, and the shapes of its volumes.
import { type Object3D, Vector3 } from "three";
import { type Chunk, loadChunk } from "../data/chunks";
import { sequence } from "../data/series";
import type { Report, WindScene } from "../data/types";
import type { Links, View } from "../links";
import { boxEdges, floorGrid, hairlines } from "../scene/lines";
import { Stage } from "../scene/stage";
import { Volumes } from "../scene/volumes";
import { amountRamp, palette } from "../widgets/colors";
import { toggle } from "../widgets/controls";
import { facts, html, note, section, setChildren } from "../widgets/dom";
import { count, length, speed } from "../widgets/format";
import { rampLegend, swatch } from "../widgets/legend";
import { Picker } from "../widgets/picker";
import { Timeline } from "../widgets/timeline";
import { Paths } from "./paths";
import { SlicePanel } from "./slice_panel";

function cellGrid(chunk: Chunk<WindScene>): Object3D {
  const { corners, size } = chunk.json.cells;
  const values = chunk.numbers(corners);
  const pairs = sequence(values.length / 3).flatMap((i) => {
    const low = new Vector3().fromArray(values, 3 * i);
    return boxEdges(low, low.clone().addScalar(size));
  });
  return hairlines(pairs, palette.orange, 0.2);
}

export class WindView implements View {
  readonly element: HTMLElement;
  private readonly picker: Picker;
  private readonly stage = new Stage();
  private readonly clock = html("div");
  private readonly panel = html("aside", "panel stack");
  private shown: number | undefined;

  constructor(
    private readonly report: Report,
    links: Links,
  ) {
    const picks = report.scenes.map(({ name, closeUp }, index) => ({
      index,
      name,
      href: links.to("wind", index),
      remark: closeUp ? "close-up" : "",
    }));
    this.picker = new Picker("Find a wind", picks);
    const middle = html("div", "middle", this.stage.element, this.clock);
    this.element = html("div", "workbench mapped", this.picker.element, middle, this.panel);
  }

  async open(wanted: number | undefined): Promise<void> {
    const index = this.picker.choose(wanted);
    if (index === this.shown) return;
    const { name, chunk: id } = this.report.scenes[index];
    const chunk = await loadChunk<WindScene>(id);
    this.shown = index;
    const { stage } = this;
    const scene = chunk.json;
    const [low, high] = [new Vector3(...scene.low), new Vector3(...scene.high)];
    const size = high.clone().sub(low);
    const floor = floorGrid(low, high);
    const paths = new Paths(chunk);
    const volumes = new Volumes(scene.volumes, chunk, true);
    const cells = cellGrid(chunk);
    stage.reset(scene.frame, 2 * size.length());
    stage.add(floor.grid, volumes, paths, cells);
    const slender = size.y < Math.max(size.x, size.z) / 3;
    stage.look(
      low.clone().lerp(high, 0.5),
      size.length() * (slender ? 0.5 : 0.46),
      new Vector3(0.35, slender ? 0.6 : 0.36, 1),
    );
    stage.setHeading(
      name,
      scene.fastest > 0 ? `up to ${speed(scene.fastest)}` : "The air is still: nothing in this file blows.",
    );
    stage.setLegend(
      scene.fastest > 0 && rampLegend("Wind speed, m/s", amountRamp, 0, scene.fastest),
      ...volumes.legend(),
      scene.cells.count > 0 && swatch(palette.orange, `Cells of ${length(scene.cells.size)}`, "line"),
      html("span", {}, `Grid ${length(floor.step)}`),
    );

    const timeline = new Timeline(scene.start, scene.seconds, (time) => {
      paths.showAt(time / scene.seconds);
      volumes.showAt(time / scene.seconds);
      stage.redraw();
    });
    setChildren(this.clock, timeline.element);
    timeline.scrub(0);

    const slices = [true, false].map((level) => new SlicePanel(chunk, level, () => stage.redraw()));
    stage.add(...slices.map((slice) => slice.object));
    const layers = [
      this.layer("Path lines", paths),
      this.layer("Volumes", volumes),
      this.layer("Horizontal slice", slices[0].object),
      this.layer("Vertical slice", slices[1].object, false),
      scene.cells.count > 0 && this.layer(count(scene.cells.count, "tunnel cell"), cells),
    ];
    const listed = scene.volumes.slice(0, 50).map((volume): [string, string] => [volume.name, volume.kind]);
    const more = scene.volumes.length - listed.length;
    setChildren(
      this.panel,
      html("section", {}, html("div", "layers", ...layers)),
      ...slices.map((slice) => slice.element),
      section("Volumes", facts(...listed), more > 0 && note(`And ${count(more)} more.`)),
    );
  }

  private layer(label: string, object: Object3D, visible = true): HTMLElement {
    object.visible = visible;
    return toggle(label, visible, (checked) => {
      object.visible = checked;
      this.stage.redraw();
    });
  }
}
