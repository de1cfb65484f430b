// The wind of one asset, or of one of its volumes: slices, path lines, and shapes.
import { type Chunk, loadChunk } from "../data/chunks";
import type { Report, Scene, Winds, WindVolume } from "../data/types";
import type { Links, View } from "../links";
import { loadRuntime } from "../live/runtime";
import { LiveWind, storedWind, type WindSource } from "../live/wind";
import { Stage } from "../scene/stage";
import { enqueue } from "../widgets/busy";
import { toggle } from "../widgets/controls";
import { type Child, facts, html, note, section, setChildren } from "../widgets/dom";
import { count } from "../widgets/format";
import { Picker } from "../widgets/picker";
import { Exhibit } from "./exhibit";
import { isPassive } from "./survey";

export class WindView implements View {
  readonly element: HTMLElement;
  private readonly picker: Picker;
  private readonly stage = new Stage();
  private readonly clock = html("div");
  private readonly panel = html("aside", "panel stack");
  private live: LiveWind | undefined;
  private shown: number | undefined;

  constructor(
    private readonly report: Report,
    private readonly links: Links,
  ) {
    const picks = report.scenes.map(({ name, kind }, index) => ({
      index,
      name,
      href: links.to("wind", index),
      remark: kind,
    }));
    this.picker = new Picker("Find a wind", picks);
    const middle = html("div", "middle", this.stage.element, this.clock);
    this.element = html("div", "workbench mapped", this.picker.element, middle, this.panel);
  }

  async open(wanted: number | undefined): Promise<number> {
    const index = this.picker.choose(wanted);
    if (index !== this.shown) await this.show(index);
    return index;
  }

  /** It frees the last source, so the caller must stop using that at once. `alone` leaves the other volumes out. */
  private async sourceOf(scene: Scene, chunk: Chunk<Winds>, alone: boolean): Promise<WindSource> {
    const runtime = await loadRuntime(this.report);
    const bank = await runtime?.bankOf(scene.asset);
    this.live?.free();
    this.live = undefined;
    if (runtime && bank) {
      this.live = new LiveWind(
        runtime,
        runtime.calls.makeWind(bank, bank, alone ? (scene.volume ?? -1) : -1),
        chunk.json.zero,
      );
      return this.live;
    }
    const { lattice } = chunk.json;
    return lattice ? storedWind(chunk, lattice) : { sample: (points) => new Float64Array(points.length) };
  }

  private async show(index: number): Promise<void> {
    const scene = this.report.scenes[index];
    const chunk = await loadChunk<Winds>(scene.chunk);
    // Alone, a shelter has no wind to change.
    const alone = !isPassive(scene);
    const source = await this.sourceOf(scene, chunk, alone);
    const linkTo = (volume: WindVolume, text: string) => this.linkTo(index, volume, text);
    const exhibit = new Exhibit(this.report, scene, chunk, this.stage, linkTo, source, alone);
    this.shown = index;
    const others = toggle("With the others", !alone, (checked) =>
      enqueue(async () => {
        if (this.shown === index) exhibit.replaceWind(await this.sourceOf(scene, chunk, !checked), !checked);
      }),
    );
    setChildren(this.clock, exhibit.timeline.element);
    const sections = exhibit.sections(scene.volume !== null && this.live && others);
    setChildren(this.panel, ...sections, this.volumeList(index, chunk.json));
  }

  /** A link to the volume's own view, where it has one. */
  private linkTo(index: number, { name }: WindVolume, text: string): Child {
    const { asset } = this.report.scenes[index];
    const own = this.report.scenes.findIndex(
      (scene) => scene.asset === asset && scene.volume !== null && scene.name === name,
    );
    return own < 0 ? text : html("a", { href: this.links.to("wind", own) }, text);
  }

  private volumeList(index: number, { volumes }: Winds): HTMLElement {
    const listed = volumes
      .slice(0, 50)
      .map((volume): [Child, string] => [this.linkTo(index, volume, volume.name), volume.kind]);
    const more = volumes.length - listed.length;
    return section("Volumes", facts(...listed), more > 0 && note(`And ${count(more)} more, in the list of winds.`));
  }
}
