// One body in a wind that the reader turns.
import { type Body, loadBody } from "../data/chunks";
import { problemsOf } from "../data/family";
import type { Report } from "../data/types";
import type { Links, View } from "../links";
import { choice, Slider } from "../widgets/controls";
import { html, section, setChildren } from "../widgets/dom";
import { bytes, degrees, percent, speed } from "../widgets/format";
import { bodyPicker, type Picker } from "../widgets/picker";
import { problemList } from "../widgets/problems";
import { Airflow } from "./airflow";
import { BodyCharts } from "./charts";
import type { Bearing } from "./compass";
import { Loads } from "./loads";
import { type LookName, lookOf } from "./looks";
import { loadFacts, modelFacts, vectorFacts } from "./readouts";
import { WeightPanel } from "./weight";

export class BodyView implements View {
  readonly element: HTMLElement;
  private readonly picker: Picker;
  private readonly airflow = new Airflow((bearing) => this.turn(bearing));
  private readonly charts = new BodyCharts((bearing) => this.turn(bearing));
  private readonly weight = new WeightPanel();
  private readonly heading = new Slider("Heading", [0, 360, 5], 0, degrees, (heading) => this.turn({ heading }));
  private readonly elevation = new Slider("Elevation", [-90, 90, 5], 0, degrees, (elevation) =>
    this.turn({ elevation }),
  );
  private readonly parts = {
    problems: html("div"),
    sandbox: html("div"),
    load: html("div"),
    vectors: html("div"),
    model: html("div"),
  };
  private shown: { index: number; body: Body; loads: Loads } | undefined;
  private bearing: Bearing = { heading: 75, elevation: 15 };
  private speedIndex: number;
  private look: LookName = "pressure";

  constructor(
    private readonly report: Report,
    private readonly links: Links,
  ) {
    const { winds } = report;
    this.picker = bodyPicker(report, links, "bodies", (row) => row.model);
    this.speedIndex = winds.findIndex((wind) => wind.speed >= 20);
    const describe = (index: number) => speed(winds[index].speed);
    const speeds = new Slider("Speed", [0, winds.length - 1, 1], this.speedIndex, describe, (index) => {
      this.speedIndex = index;
      if (this.shown) this.shown.loads = this.loadsOf(this.shown.body);
      this.turn({});
    });
    const panel = html(
      "aside",
      "panel",
      this.parts.problems,
      section("Wind", this.heading.element, this.elevation.element, speeds.element, this.parts.load),
      this.weight.element,
      this.parts.sandbox,
      section("X, Y and Z in the body's frame", this.parts.vectors),
      this.parts.model,
    );
    const middle = html("div", "middle charted", this.airflow.stage.element, this.charts.element);
    this.element = html("div", "workbench", this.picker.element, middle, panel);
  }

  async open(wanted: number | undefined): Promise<number> {
    const index = this.picker.choose(wanted);
    if (index === this.shown?.index) return index;
    const body = await loadBody(this.report, index);
    const row = this.report.bodies[index];
    const loads = this.loadsOf(body);
    this.shown = { index, body, loads };
    for (const slider of [this.heading, this.elevation]) slider.setStep(loads.compass.step);

    const looks: [LookName, string][] = [
      ["pressure", "Pressure"],
      ["surface", "Surface"],
    ];
    if (body.json.surface?.pressure?.wings) looks.push(["wings", "Wings"]);
    else if (this.look === "wings") this.look = "pressure";
    const switcher = choice(looks, this.look, (look) => {
      this.look = look;
      this.airflow.show(body, lookOf(body, look), false);
      this.turn({});
    });
    const remark = [row.model, bytes(row.bytes), row.error !== null && `${percent(row.error)} error`].filter(Boolean);
    this.airflow.stage.setHeading(row.name, remark.join(" · "), body.json.surface?.pressure && switcher);
    this.airflow.show(body, lookOf(body, this.look), true);
    this.weight.show(row, body.json);
    const problems = problemsOf(this.report, index);
    setChildren(this.parts.problems, problems.length > 0 && html("section", {}, problemList(problems)));
    setChildren(
      this.parts.sandbox,
      html("section", {}, html("a", { href: this.links.to("sandbox", index) }, "Try it in the sandbox")),
    );
    setChildren(this.parts.model, ...modelFacts(row, body.json));
    this.turn({});
    return index;
  }

  private loadsOf(body: Body): Loads {
    return new Loads(body, this.speedIndex, this.report.winds[this.speedIndex]);
  }

  private turn(change: Partial<Bearing>): void {
    if (!this.shown) return;
    const { body, loads } = this.shown;
    this.bearing = { ...this.bearing, ...change };
    const load = loads.at(this.bearing);
    this.heading.set(load.bearing.heading);
    this.elevation.set(load.bearing.elevation);
    this.airflow.blow(loads, load);
    this.charts.show(loads, load);
    setChildren(this.parts.load, ...loadFacts(loads, load));
    setChildren(this.parts.vectors, vectorFacts(body.json, loads, load));
  }
}
