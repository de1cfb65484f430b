// The listing of assets or bodies, which sorts and filters.
import { rangeOf } from "../data/series";
import type { Model, Report } from "../data/types";
import type { Links } from "../links";
import { modelColors, palette } from "../widgets/colors";
import { choice, menu, searchField } from "../widgets/controls";
import { blank, html, tail } from "../widgets/dom";
import { ErrorScale } from "../widgets/error_scale";
import { bytes, count, percent } from "../widgets/format";
import { swatch } from "../widgets/legend";
import { LongList } from "../widgets/long_list";
import { NumberField, type Quantity } from "../widgets/number_field";
import { percentage, storage } from "../widgets/quantities";
import { assetRows, bodyRows, type Row } from "./rows";

interface Column {
  label: string;
  /** The order of a first press: names rise, and amounts fall. */
  compare(a: Row, b: Row): number;
  rises?: boolean;
}

const collator = new Intl.Collator("en", { numeric: true });
const columns: Column[] = [
  { label: "Name", compare: (a, b) => collator.compare(a.name, b.name), rises: true },
  { label: "Model", compare: (a, b) => collator.compare(a.models.join(), b.models.join()), rises: true },
  { label: "Bodies", compare: (a, b) => b.bodies - a.bodies },
  { label: "Bytes", compare: (a, b) => b.bytes - a.bytes },
  { label: "Error", compare: (a, b) => (b.error ?? -1) - (a.error ?? -1) },
];
const models = ["table", "box", "primitives", "wind"];

const failed = (row: Row) => row.problems.some((problem) => problem.level === "failure");
const urgencyOf = (row: Row) => (failed(row) ? 2 : Math.min(row.problems.length, 1));

function badge(row: Row): HTMLElement {
  const title = row.problems.map((problem) => problem.text).join("\n");
  return failed(row)
    ? html("b", { class: "failure", title }, "failed")
    : html("b", { class: "warning", title }, count(row.problems.length, "warning"));
}

function gauge(text: string, share: number, color: string): HTMLElement {
  const bar = html("i", { style: `width:${100 * Math.min(share, 1)}%;background:${color}` });
  return html("span", "gauge", html("span", {}, text), html("span", {}, share > 0 && bar));
}

/** A figure that is printed as the bound is passes, though it was rounded up to that. All pass a bound of NaN. */
function atLeast(bound: number, quantity: Quantity): (value: number) => boolean {
  const shown = bound > 0 && quantity.show(bound);
  return (value) => !shown || value >= bound || quantity.show(value) === shown;
}

export class AssetListing {
  readonly element: HTMLElement;
  private readonly search = searchField("Filter by name", () => this.filter());
  private readonly model = menu("Model", ["Any model", ...models], () => this.filter());
  private readonly leastBytes = new NumberField("Least bytes", storage, () => this.filter());
  private readonly leastError = new NumberField("Least error", percentage, () => this.filter());
  private readonly tally = html("output", "tally");
  private readonly headers = columns.map((column) => html("button", { type: "button" }, column.label));
  private readonly list = new LongList(
    (row: Row) => this.rowOf(row),
    blank("No rows", "Nothing here passes these filters."),
    html("div", "row head", ...this.headers),
  );
  private readonly scopes: HTMLElement;
  private marked: Row | undefined;
  private order: { column: number; reversed: boolean } | undefined;
  private rows: Row[] = [];
  private mostBytes = 1;
  private scale = new ErrorScale([]);

  constructor(report: Report, links: Links) {
    const scopes: [() => Row[], string][] = [
      [() => assetRows(report, links), "Assets"],
      [() => bodyRows(report, links), "Bodies"],
    ];
    for (const [column, header] of this.headers.entries()) {
      header.addEventListener("click", () => {
        this.order = { column, reversed: this.order?.column === column && !this.order.reversed };
        this.sort();
      });
    }
    // A keypad of digits could not type the unit.
    this.leastBytes.element.inputMode = "text";
    this.leastBytes.element.placeholder = "2 KiB";
    this.leastError.element.placeholder = "10%";
    this.headers[4].title = "How far the stored model is from its law, in the worst kind of motion";
    this.scopes = choice(scopes, scopes[0][0], (rows) => this.fill(rows()));
    const filters = html(
      "div",
      "filters",
      this.scopes,
      this.search,
      this.model,
      html("label", {}, "Bytes ≥", this.leastBytes.element),
      report.kind === "bake" && html("label", {}, "Error ≥", this.leastError.element),
      this.tally,
    );
    this.element = html("div", "table", filters, this.list.element);
    this.fill(scopes[0][0]());
  }

  /** Lifts the filters, and goes to an asset's row. */
  reveal(asset: number): void {
    this.search.value = "";
    this.model.selectedIndex = 0;
    for (const field of [this.leastBytes, this.leastError]) field.set(Number.NaN);
    this.scopes.querySelector("button")?.click();
    this.marked = this.rows.find((row) => row.index === asset);
    if (this.marked) this.list.reveal(this.marked, true);
  }

  private fill(rows: Row[]): void {
    this.rows = rows.sort((a, b) => urgencyOf(b) - urgencyOf(a));
    this.mostBytes = rangeOf(rows.map((row) => row.bytes))[1];
    this.scale = new ErrorScale(rows.flatMap((row) => row.error ?? []));
    this.sort();
  }

  private sort(): void {
    const { order } = this;
    if (order) this.rows.sort((a, b) => columns[order.column].compare(a, b) * (order.reversed ? -1 : 1));
    for (const [i, header] of this.headers.entries()) {
      header.dataset.presses = String(order?.column !== i ? 0 : order.reversed ? 2 : 1);
      header.className = order?.column !== i ? "" : order.reversed === Boolean(columns[i].rises) ? "falling" : "rising";
    }
    this.filter();
  }

  private filter(): void {
    const name = this.search.value.trim().toLowerCase();
    const model = models[this.model.selectedIndex - 1];
    const isLarge = atLeast(this.leastBytes.value, storage);
    const isCrude = atLeast(this.leastError.value, percentage);
    const kept = this.rows.filter(
      (row) =>
        row.lowerName.includes(name) &&
        (!model || row.models.includes(model)) &&
        isLarge(row.bytes) &&
        isCrude(100 * (row.error ?? 0)),
    );
    this.tally.textContent = `${count(kept.length)} of ${count(this.rows.length)}`;
    this.list.show(kept);
  }

  private rowOf(row: Row): HTMLElement {
    const { error } = row;
    return html(
      "a",
      {
        class: "row",
        title: row.name,
        "aria-current": String(row === this.marked),
        ...(row.href && { href: row.href }),
      },
      html("span", "name", tail(row.name), row.problems.length > 0 && badge(row)),
      html("span", {}, ...row.models.map((model) => swatch(modelColors[model as Model] ?? palette.white, model))),
      html("span", "amount", row.bodies > 0 ? count(row.bodies) : "–"),
      gauge(row.bytes > 0 ? bytes(row.bytes) : "–", row.bytes / this.mostBytes, "#66758c"),
      error === null
        ? gauge("–", 0, "")
        : gauge(percent(error), error / this.scale.worst || 0, this.scale.colorOf(error)),
    );
  }
}
