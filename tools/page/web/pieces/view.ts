// A fracture set, or any asset of many bodies, pulled apart.
import { Vector3 } from "three";
import { type Body, loadBody } from "../data/chunks";
import { leavesOf, problemsOf } from "../data/family";
import type { Asset, Report } from "../data/types";
import type { Links, Tab, View } from "../links";
import { lacksMesh } from "../scene/figure";
import { Stage } from "../scene/stage";
import { modelColors, palette } from "../widgets/colors";
import { choice, Slider } from "../widgets/controls";
import { type Child, facts, html, note, section, setChildren, tail } from "../widgets/dom";
import { ErrorScale } from "../widgets/error_scale";
import * as format from "../widgets/format";
import { swatch } from "../widgets/legend";
import { LongList } from "../widgets/long_list";
import { Picker } from "../widgets/picker";
import { problemList } from "../widgets/problems";
import { Exploded } from "./exploded";
import { errorHistogram } from "./histogram";

type Coloring = "model" | "error";

export class PiecesView implements View {
  readonly element: HTMLElement;
  private readonly picker: Picker;
  private readonly stage = new Stage();
  private readonly parts = { set: html("div"), piece: html("div") };
  private readonly list = new LongList((leaf: number) => this.rowOf(leaf), note("It has no pieces."));
  /** `leaves` are the bodies that break no further. */
  private shown: { index: number; leaves: number[]; bodies: Body[]; mesh: Exploded } | undefined;
  private coloring: Coloring = "model";
  private scale = new ErrorScale([]);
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
    const pieces = html("section", "listed", html("h3", {}, "Pieces"), this.list.element);
    const panel = html("aside", "panel", pieces, this.parts.piece, this.parts.set);
    const middle = html("div", "middle", html("div", "toolbar", slider.element), this.stage.element);
    this.element = html("div", "workbench", this.picker.element, middle, panel);

    let pressed = { x: 0, y: 0, piece: undefined as number | undefined };
    this.stage.canvas.addEventListener("pointerdown", (event) => {
      pressed = { x: event.clientX, y: event.clientY, piece: this.shown?.mesh.pieceAt(this.stage.rayAt(event)) };
    });
    this.stage.canvas.addEventListener("click", (event) => {
      if (!this.shown || Math.hypot(event.clientX - pressed.x, event.clientY - pressed.y) > 4) return;
      const { index, leaves } = this.shown;
      location.replace(pressed.piece === undefined ? links.to("pieces", index) : links.toPiece(leaves[pressed.piece]));
    });
  }

  /** The index is an asset's, or beyond those a piece's. */
  async open(wanted: number | undefined): Promise<number> {
    const { assets, bodies } = this.report;
    const body = wanted === undefined ? -1 : wanted - assets.length;
    const index = this.picker.choose(bodies[body]?.asset ?? wanted);
    if (index !== this.shown?.index) await this.load(index);
    const leaves = this.shown?.leaves ?? [];
    if (wanted !== undefined) this.chosen = leaves.includes(body) ? leaves.indexOf(body) : undefined;
    this.paint();
    this.list.reveal(leaves[this.chosen ?? -1]);
    return this.chosen === undefined ? index : assets.length + leaves[this.chosen];
  }

  private rowOf(leaf: number): HTMLElement {
    const { name, node, model, error } = this.report.bodies[leaf];
    const current = String(leaf === this.shown?.leaves[this.chosen ?? -1]);
    const link = { href: this.links.toPiece(leaf), title: name, "aria-current": current };
    const figure = error !== null && swatch(this.scale.colorOf(error), format.percent(error));
    return html("a", link, tail(node || name), html("small", "spread", model, figure));
  }

  private async load(index: number): Promise<void> {
    const asset = this.report.assets[index];
    const leaves = leavesOf(this.report, index);
    const bodies = await Promise.all(leaves.map((leaf) => loadBody(this.report, leaf)));
    const first = await loadBody(this.report, asset.first);
    const mesh = new Exploded(bodies);
    mesh.spread(this.spread);
    this.shown = { index, leaves, bodies, mesh };
    this.chosen = undefined;
    const errors = leaves.flatMap((leaf) => this.report.bodies[leaf].error ?? []);
    this.scale = new ErrorScale(errors);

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
    setChildren(this.parts.set, ...this.setFacts(asset, leaves, errors, size));
    this.list.show(leaves);
  }

  private setFacts(asset: Asset, leaves: number[], errors: number[], size: Vector3): Child[] {
    const whole = this.report.bodies[leaves[0]].parent;
    const rows = facts(
      ["Pieces", format.count(leaves.length)],
      ["Bodies above them", format.count(asset.count - leaves.length)],
      ["Longest side", format.length(Math.max(size.x, size.y, size.z))],
      ["Size in the bank", format.bytes(asset.bytes)],
    );
    const link = (tab: Tab, text: string) =>
      whole !== null && html("a", { href: this.links.to(tab, asset.first) }, text);
    const links = [link("bodies", "Put the whole in the wind"), link("sandbox", "Shatter it in the sandbox")];
    const problems = this.report.problems.filter((problem) => problem.asset === this.shown?.index);
    return [
      problems.length > 0 && html("section", {}, problemList(problems)),
      section("The set", rows, asset.split && note(`Why it is split: ${asset.split}.`), ...links),
      errors.length > 0 && html("section", {}, errorHistogram(errors, this.scale)),
    ];
  }

  private paint(): void {
    if (!this.shown) return;
    const { leaves, bodies, mesh } = this.shown;
    const rows = leaves.map((leaf) => this.report.bodies[leaf]);
    mesh.paint((piece) => {
      if (piece === this.chosen) return palette.white;
      const { model, error } = rows[piece];
      return this.coloring === "model" ? modelColors[model] : this.scale.colorOf(error);
    });
    const models = (["table", "box"] as const).map((model) =>
      swatch(modelColors[model], `${model}: ${format.count(rows.filter((row) => row.model === model).length)}`),
    );
    const bounds =
      lacksMesh(bodies[0].json) && html("span", {}, "A bank holds no meshes, so each piece is drawn as its bounds.");
    this.stage.setLegend(...(this.coloring === "model" ? models : [this.scale.legend()]), bounds);
    this.stage.redraw();
    const piece = this.chosen;
    const about =
      piece === undefined
        ? [note("Click a piece, or choose it in the list, to see its figures.")]
        : this.pieceFacts(leaves[piece], bodies[piece]);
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
    const problems = problemsOf(this.report, index);
    return [link, problems.length > 0 && problemList(problems), about, fit && note(`Why this model: ${fit.reason}.`)];
  }
}
