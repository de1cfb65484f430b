// One scene of wind on show: what it puts in the 3D view, its timeline, and its panel.
import { Box3, Group, type Object3D, Vector3 } from "three";
import type { Chunk } from "../data/chunks";
import { sequence } from "../data/series";
import type { Report, Scene, Winds, WindVolume } from "../data/types";
import { whyNoRuntime } from "../live/runtime";
import { LiveWind, type WindSource } from "../live/wind";
import { inFrame } from "../scene/axes";
import { boxEdges, floorGrid, hairlines } from "../scene/lines";
import { discard, type Stage } from "../scene/stage";
import { Volumes } from "../scene/volumes";
import { amountRamp, palette } from "../widgets/colors";
import { toggle } from "../widgets/controls";
import { type Child, html, note } from "../widgets/dom";
import { count, length, number, speed } from "../widgets/format";
import { rampLegend, swatch } from "../widgets/legend";
import { Timeline } from "../widgets/timeline";
import { Paths } from "./paths";
import { Probe } from "./probe";
import type { Sight } from "./slice";
import { SlicePanel } from "./slice_panel";
import { boxOf, endOf, isPassive, type Peak, peakOf } from "./survey";

/** Of an asset's volumes, this many get paths and names of their own. */
const mostSurveyed = 24;

function cellGrid(chunk: Chunk<Winds>): Object3D {
  const { corners, size } = chunk.json.cells;
  const values = chunk.numbers(corners);
  const pairs = sequence(values.length / 3).flatMap((i) => {
    const low = new Vector3().fromArray(values, 3 * i);
    return boxEdges(low, low.clone().addScalar(size));
  });
  return hairlines(pairs, palette.orange, 0.2);
}

function someOf(volumes: WindVolume[]): WindVolume[] {
  return [...volumes].sort((a, b) => Number(isPassive(a)) - Number(isPassive(b))).slice(0, mostSurveyed);
}

export class Exhibit {
  readonly timeline: Timeline;
  /** The scene's one volume, unless it shows them all. */
  private readonly own: WindVolume | undefined;
  private readonly sight: Sight;
  private readonly slices: SlicePanel[];
  private readonly probe: Probe;
  private readonly layers = { paths: new Group(), volumes: new Group(), cells: new Group() };
  private readonly cellsToggle: HTMLElement;
  private paths: Paths[] = [];
  private volumes: Volumes | undefined;

  /** With `alone`, the source has only the scene's own volume. `linkTo` makes a volume's name a link. */
  constructor(
    private readonly report: Report,
    private readonly scene: Scene,
    private readonly chunk: Chunk<Winds>,
    private readonly stage: Stage,
    private readonly linkTo: (volume: WindVolume, text: string) => Child,
    source: WindSource,
    alone: boolean,
  ) {
    const winds = chunk.json;
    const own = scene.volume === null ? undefined : winds.volumes[scene.volume];
    const { frame } = report.assets[scene.asset];
    const start = own?.birth ?? winds.start;
    const end = own && endOf(own) < Infinity ? endOf(own) : winds.end;
    const redraw = () => stage.redraw();
    this.own = own;
    this.sight = { source, box: boxOf(own ?? winds), zero: winds.zero, frame, fastest: 0 };
    const peaks = this.survey();
    const stored = winds.lattice ? boxOf(winds) : new Box3();
    this.probe = new Probe(this.sight, this.isLive ? undefined : stored, start, redraw);
    const windiest = peaks.reduce((most, peak) => (peak.speed > most.speed ? peak : most));
    this.probe.moveTo(inFrame(frame, new Vector3(...winds.zero).add(windiest.point)));
    this.slices = [true, false].map(
      (level) => new SlicePanel(this.sight, level, start, redraw, (point) => this.probe.moveTo(point)),
    );
    this.timeline = new Timeline(start, end - start, (time) => this.showAt(time), true);
    this.cellsToggle = this.layer(count(winds.cells.count, "tunnel cell"), this.layers.cells);
    this.draw(peaks, alone);
    this.timeline.scrub(start);
    this.aim();
  }

  /** The panel's sections. `others` is the switch for the asset's other volumes. */
  sections(others: Child): HTMLElement[] {
    const toggles = [
      this.layer("Path lines", this.layers.paths),
      this.layer("Volumes", this.layers.volumes),
      this.layer("Horizontal slice", this.slices[0].object),
      this.layer("Vertical slice", this.slices[1].object, false),
      this.cellsToggle,
      others,
    ];
    const lack = `${whyNoRuntime(this.report)} So the wind here is coarse, is that of all the file's volumes, and does not change with time.`;
    return [
      html("section", {}, html("div", "layers", ...toggles), !this.isLive && note(lack)),
      this.probe.element,
      ...this.slices.map((slice) => slice.element),
    ];
  }

  /** Shows another wind, and keeps all that the reader has set. */
  replaceWind(source: WindSource, alone: boolean): void {
    this.sight.source = source;
    this.draw(this.survey(), alone);
    this.showAt(this.timeline.time);
  }

  private get isLive(): boolean {
    return this.sight.source instanceof LiveWind;
  }

  /** Finds where the volumes blow hardest, and scales the colours to that. */
  private survey(): Peak[] {
    const { own, chunk, sight } = this;
    const peaks = (own ? [own] : someOf(chunk.json.volumes)).map((volume) =>
      peakOf(sight.source, volume, chunk, Math.min(chunk.json.end, endOf(volume)) - volume.birth),
    );
    sight.fastest = Math.max(...peaks.map((peak) => peak.speed));
    return peaks;
  }

  private draw(peaks: Peak[], alone: boolean): void {
    const { own, chunk, stage, layers } = this;
    const { source, box, frame, fastest } = this.sight;
    const { volumes, cells } = chunk.json;
    stage.reset(frame, 2 * box.getSize(new Vector3()).length());
    for (const layer of Object.values(layers)) discard(layer);

    const blowing = peaks.filter((peak) => peak.speed > 0 && (own || !isPassive(peak.volume)));
    this.paths = blowing.map((peak) => new Paths(source, chunk, peak, Math.ceil(128 / blowing.length), box, fastest));
    for (const each of this.paths) layers.paths.add(each);
    const drawn = own && alone ? [own] : volumes;
    this.volumes = new Volumes(drawn, chunk, true);
    layers.volumes.add(this.volumes);
    const hasCells = cells.count > 0 && drawn.some((volume) => volume.kind === "tunnel");
    if (hasCells) layers.cells.add(cellGrid(chunk));
    this.cellsToggle.hidden = !hasCells;

    const floor = floorGrid(box.min, box.max);
    stage.add(floor.grid, ...Object.values(layers), ...this.slices.map((slice) => slice.object));
    stage.pin(this.probe.marker, this.probe.point);
    this.nameVolumes(peaks);
    stage.setHeading(this.scene.name, this.remark());
    stage.setLegend(
      fastest > 0 && rampLegend("Wind speed, m/s", amountRamp, 0, fastest),
      ...this.volumes.legend(),
      hasCells && swatch(palette.orange, `Cells of ${length(cells.size)}`, "line"),
      swatch(palette.white, "The point", "ring"),
      html("span", {}, `Grid ${length(floor.step)}`),
    );
  }

  private showAt(time: number): void {
    const { start, end } = this.chunk.json;
    for (const each of [...this.paths, ...this.slices, this.probe]) each.showAt(time);
    this.volumes?.showAt((time - start) / (end - start));
  }

  private remark(): string {
    const { fastest } = this.sight;
    if (fastest > 0) return [this.scene.kind, `up to ${speed(fastest)}`].filter(Boolean).join(" · ");
    return this.isLive || this.report.module === null
      ? "The air is still: nothing here blows."
      : whyNoRuntime(this.report);
  }

  private aim(): void {
    const { box } = this.sight;
    const size = box.getSize(new Vector3());
    const slender = size.y < Math.max(size.x, size.z) / 3;
    this.stage.look(
      box.getCenter(new Vector3()),
      size.length() * (slender ? 0.5 : 0.46),
      new Vector3(0.35, slender ? 0.6 : 0.36, 1),
    );
  }

  private nameVolumes(peaks: Peak[]): void {
    const taken: Vector3[] = [];
    for (const { volume } of peaks.filter((peak) => peak.volume.bounded)) {
      const box = boxOf(volume);
      const point = box.getCenter(new Vector3()).setY(box.max.y);
      const text =
        volume.name.slice(volume.name.lastIndexOf("/") + 1) +
        (volume.birth > 0 ? `, from ${number(volume.birth)} s` : "");
      const above = taken.filter((other) => other.distanceTo(point) < box.getSize(new Vector3()).length() / 10).length;
      taken.push(point);
      this.stage.pin(
        html(
          "span",
          { class: "marker label", style: `margin-top:${-22 * above}px` },
          html("span", {}, this.linkTo(volume, text)),
        ),
        point,
      );
    }
  }

  private layer(label: string, object: Object3D, visible = true): HTMLElement {
    object.visible = visible;
    return toggle(label, visible, (checked) => {
      object.visible = checked;
      this.stage.redraw();
    });
  }
}
