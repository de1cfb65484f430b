// A fracture set, or any asset of many bodies, pulled apart.
import { Vector3 } from "three";
import { type Body, loadBody } from "../data/chunks";
import { sequence } from "../data/series";
import type { Asset, Report } from "../data/types";
import type { Links, View } from "../links";
import { lacksMesh } from "../scene/figure";
import { Stage } from "../scene/stage";
import { errorRamp, greatestError, modelColors, palette } from "../widgets/colors";
import { choice, Slider } from "../widgets/controls";
import { type Child, facts, html, note, section, setChildren } from "../widgets/dom";
import * as format from "../widgets/format";
import { errorLegend, swatch } from "../widgets/legend";
import { Picker } from "../widgets/picker";
import { Exploded } from "./exploded";
import { errorHistogram } from "./histogram";

type Coloring = "model" | "error";

export class PiecesView implements View {
  readonly element: HTMLElement;
  private readonly picker: Picker;
  private readonly stage = new Stage();
  private readonly parts = { set: html("div"), piece: html("div") };
  /** `leaves` are the bodies that break no further. */
  private shown: { index: number; leaves: number[]; bodies: Body[]; mesh: Exploded } | undefined;
  private coloring: Coloring = "model";
  private spread = 0.6;
  private chosen: number | undefined;

  constructor(
    private readonly report: Report,
    private readonly links: Links,
  ) {
    const picks = report.assets.flatMap(({ name, pieces, count }, index) =>
      pieces ? { index, name, href: links.to("pieces", index), remark: format.count(count) } : [],
    );
    this.picker = new Picker("Find a set", picks);
    const describe = (spread: number) => `${Math.round(100 * spread)}%`;
    const slider = new Slider("Explode", [0, 2, 0.02], this.spread, describe, (spread) => {
      this.spread = spread;
      this.shown?.mesh.spread(spread);
      this.stage.redraw();
    });
    const panel = html("aside", "panel", section("View", slider.element), this.parts.piece, this.parts.set);
    this.element = html("div", "workbench", this.picker.element, html("div", "middle", this.stage.element), panel);

    let pressed = [0, 0];
    this.stage.canvas.addEventListener("pointerdown", (event) => {
      pressed = [event.clientX, event.clientY];
    });
    this.stage.canvas.addEventListener("click", (event) => {
      if (Math.hypot(event.clientX - pressed[0], event.clientY - pressed[1]) > 4) return;
      this.chosen = this.shown?.mesh.pieceAt(this.stage.rayAt(event));
      this.paint();
    });
  }

  async open(wanted: number | undefined): Promise<void> {
    const index = this.picker.choose(wanted);
    if (index === this.shown?.index) return;
    const asset = this.report.assets[index];
    const members = sequence(asset.count).map((i) => asset.first + i);
    const parents = new Set(members.map((member) => this.report.bodies[member].parent));
    const leaves = members.filter((member) => !parents.has(member));
    const bodies = await Promise.all(leaves.map((leaf) => loadBody(this.report, leaf)));
    const first = await loadBody(this.report, asset.first);
    const mesh = new Exploded(bodies);
    mesh.spread(this.spread);
    this.shown = { index, leaves, bodies, mesh };
    this.chosen = undefined;

    const size = mesh.bounds.getSize(new Vector3());
    const radius = size.length() / 2;
    this.stage.reset(first.json.frame, 6 * radius);
    this.stage.add(mesh);
    // Its broadest side faces the reader.
    const from = new Vector3(size.y * size.z, size.x * size.z, size.x * size.y).normalize();
    this.stage.look(new Vector3(), radius * (1 + 0.8 * this.spread), from.add(new Vector3(0.35, 0.25, 0.35)));

    const colorings: [Coloring, string][] = [
      ["model", "Model"],
      ["error", "Error"],
    ];
    const switcher = choice(colorings, this.coloring, (coloring) => {
      this.coloring = coloring;
      this.paint();
    });
    const remark = `${format.count(leaves.length, "piece")} · ${format.bytes(asset.bytes)}`;
    this.stage.setHeading(asset.name, remark, this.report.kind === "bake" && switcher);
    setChildren(this.parts.set, ...this.setFacts(asset, leaves, size));
    this.paint();
  }

  private setFacts(asset: Asset, leaves: number[], size: Vector3): Child[] {
    const errors = leaves.flatMap((leaf) => this.report.bodies[leaf].error ?? []);
    const whole = this.report.bodies[leaves[0]].parent;
    const rows = facts(
      ["Pieces", format.count(leaves.length)],
      ["Bodies above them", format.count(asset.count - leaves.length)],
      ["Longest side", format.length(Math.max(size.x, size.y, size.z))],
      ["Size in the bank", format.bytes(asset.bytes)],
    );
    const link =
      whole !== null && html("a", { href: this.links.to("bodies", asset.first) }, "Put the whole in the wind");
    return [
      section("The set", rows, asset.split && note(`Why it is split: ${asset.split}.`), link),
      errors.length > 0 && html("section", {}, errorHistogram(errors)),
    ];
  }

  private paint(): void {
    if (!this.shown) return;
    const { leaves, bodies, mesh } = this.shown;
    const rows = leaves.map((leaf) => this.report.bodies[leaf]);
    mesh.paint((piece) => {
      if (piece === this.chosen) return palette.white;
      const { model, error } = rows[piece];
      return this.coloring === "model" ? modelColors[model] : errorRamp.css((error ?? 0) / greatestError);
    });
    const models = (["table", "box"] as const).map((model) =>
      swatch(modelColors[model], `${model}: ${format.count(rows.filter((row) => row.model === model).length)}`),
    );
    const bounds =
      lacksMesh(bodies[0].json) && html("span", {}, "A bank holds no meshes, so each piece is drawn as its bounds.");
    this.stage.setLegend(...(this.coloring === "model" ? models : [errorLegend()]), bounds);
    this.stage.redraw();
    const piece = this.chosen;
    const about =
      piece === undefined ? [note("Click a piece to see its figures.")] : this.pieceFacts(leaves[piece], bodies[piece]);
    setChildren(this.parts.piece, section("Piece", ...about));
  }

  private pieceFacts(index: number, body: Body): Child[] {
    const { name, model, bytes, error } = this.report.bodies[index];
    const { size, fit } = body.json;
    const about = facts(
      ["Model", model],
      ["Longest side", format.length(Math.max(...size))],
      ["Size in the bank", format.bytes(bytes)],
      error !== null && ["Error", format.percent(error)],
    );
    const link = html("a", { href: this.links.to("bodies", index) }, name);
    return [link, about, fit && note(`Why this model: ${fit.reason}.`)];
  }
}
