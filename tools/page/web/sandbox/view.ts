// Flies bodies with the runtime itself, as `simulate` would.
import { Vector3 } from "three";
import type { Report } from "../data/types";
import type { Links, View } from "../links";
import { type Fall, searchFalls } from "../live/falls";
import { loadRuntime, type Runtime, whyNoRuntime } from "../live/runtime";
import { inFrame } from "../scene/axes";
import { lacksMesh } from "../scene/figure";
import { Stage } from "../scene/stage";
import { enqueue } from "../widgets/busy";
import { button, choice } from "../widgets/controls";
import { blank, html, setChildren } from "../widgets/dom";
import { count, length } from "../widgets/format";
import { rampLegend } from "../widgets/legend";
import { bodyPicker, type Picker } from "../widgets/picker";
import { Player } from "../widgets/player";
import { Readings } from "./readings";
import { remarkOnRule, rulesFor } from "./rule";
import { Scenery } from "./scenery";
import { Snippet, simulateCommand } from "./snippets";
import { StartPanel } from "./start";
import { loadSubject, type Member, mostPieces, type Subject } from "./subject";
import { TuningPanel } from "./tuning";
import { leeRamp, WallPanel } from "./wall";
import { type Weather, WeatherPanel } from "./weather";
import { stepSeconds, Yard } from "./yard";

interface Chosen {
  index: number;
  subject: Subject;
  runtime: Runtime;
  bank: number;
}

interface Run {
  yard: Yard;
  weather: Weather;
  scenery: Scenery;
  /** The seconds by which the clock is ahead of the last step but one. */
  ahead: number;
  /** Why `simulate` cannot fly the same, if it cannot. */
  lack: string | false;
}

export class SandboxView implements View {
  readonly element: HTMLElement;
  private readonly picker: Picker;
  private readonly stage = new Stage();
  private readonly player = new Player(
    [0.05, 0.25, 1, 2],
    (seconds) => this.advance(seconds),
    () => this.advance(0, true),
  );
  private readonly clock = html("output", "grow");
  private readonly gridLabel = html("span");
  private readonly tuning = new TuningPanel(() => this.restart());
  private readonly start = new StartPanel(() => this.restart());
  private readonly wall = new WallPanel(() => this.restart());
  private readonly weather: WeatherPanel;
  private readonly readings = new Readings();
  private readonly rule = new Snippet("The rule for aerobake.toml", "rule");
  private readonly command = new Snippet("The same flight as CSV", "command");
  private readonly shots = choice(
    [
      [false, "Follow"],
      [true, "Whole path"],
    ],
    false,
    (wholePath) => {
      this.wholePath = wholePath;
      this.advance(0);
    },
  );
  private readonly parts: HTMLElement[];
  private chosen: Chosen | undefined;
  private run: Run | undefined;
  private wholePath = false;
  private falls = { key: "", found: [] as Fall[] };
  /** Stops the start that is under way. None once that is complete. */
  private starting: AbortController | undefined;
  /** The address at which it began. Empty while it waits its turn. */
  private startedAt = "";
  /** What the camera was last fitted to. */
  private framed: Member[] = [];

  constructor(
    private readonly report: Report,
    private readonly links: Links,
  ) {
    const wholes = new Set(report.bodies.map((row) => row.parent));
    this.picker = bodyPicker(report, links, "sandbox", (_, index) => (wholes.has(index) ? "breaks" : ""));
    const changes = {
      steady: () => this.changeWind(),
      volume: () => this.restart(),
      blast: (speed: number) => this.blast(speed),
    };
    this.weather = new WeatherPanel(report, changes, this.wall.element);
    const step = button("Step", () => {
      this.player.hold(true);
      this.advance(stepSeconds, true);
    });
    const controls = html(
      "div",
      "timeline",
      this.player.button,
      step,
      button("Reset", () => this.restart()),
      this.clock,
      this.player.speeds,
    );
    const panels = [this.start, this.weather, this.readings, this.tuning, this.rule, this.command];
    this.parts = [
      html("div", "middle", this.stage.element, controls),
      html("aside", "panel", ...panels.map((panel) => panel.element)),
    ];
    this.element = html("div", "workbench sandbox", this.picker.element, ...this.parts);
    addEventListener("hashchange", () => {
      // This may come after the new address has begun a start of its own.
      if (this.startedAt && this.startedAt !== location.href) this.starting?.abort();
    });
  }

  async open(wanted: number | undefined): Promise<number> {
    const index = this.picker.choose(wanted);
    if (index === this.chosen?.index) {
      if (this.starting) this.restart();
      else this.player.begin();
      return index;
    }
    const { asset } = this.report.bodies[index];
    const runtime = await loadRuntime(this.report);
    const bank = await runtime?.bankOf(asset);
    if (!runtime || !bank) {
      const tooMany = "The page has no room for this body's bank. Bake its folder by itself, with --html.";
      this.showParts([blank("The sandbox is left out", runtime ? tooMany : whyNoRuntime(this.report))]);
      this.chosen = undefined;
      return index;
    }
    const subject = await loadSubject(this.report, index);
    this.chosen = { index, subject, runtime, bank };
    this.showParts(this.parts);
    this.start.offerShattering(subject.pieces.length > 0);
    this.weather.offerFor(asset);
    this.restart();
    return index;
  }

  /** The list stays where it is, and so keeps the focus. */
  private showParts(parts: HTMLElement[]): void {
    for (const child of [...this.element.children].slice(1)) {
      if (!parts.includes(child as HTMLElement)) child.remove();
    }
    if (!this.element.contains(parts[0])) this.element.append(...parts);
  }

  private restart(): void {
    this.starting?.abort();
    const starting = new AbortController();
    this.starting = starting;
    this.startedAt = "";
    enqueue(async () => {
      this.startedAt = location.href;
      if (this.chosen && !starting.signal.aborted) await this.begin(this.chosen, starting.signal);
      if (!starting.signal.aborted) this.starting = undefined;
    });
  }

  /** Bodies that need a drag of their own wait for it. Others fly at once, while a few of them are dropped. */
  private async begin(chosen: Chosen, stop: AbortSignal): Promise<void> {
    const { whole, pieces } = chosen.subject;
    const shattered = this.start.shatters && pieces.length > 0;
    const members = shattered ? pieces : [whole];
    const { tuning } = this;
    tuning.show(chosen.subject, shattered, this.links.to("sandbox", chosen.index));
    this.rule.show(rulesFor(this.report, chosen.subject, tuning.mass, tuning.tuning), remarkOnRule(whole));

    const retuned = members.some((member) => tuning.fallSpeedOf(member) > 0);
    const dropped = retuned ? members : members.filter((_, i) => i % Math.ceil(members.length / 12) === 0);
    const requests = dropped.map((member) => ({
      index: member.index,
      mass: tuning.mass * member.share,
      speed: tuning.fallSpeedOf(member),
      // As many as the baker takes, so that it finds the same drag.
      drops: member.row.parent === null ? 12 : 6,
    }));
    const key = JSON.stringify([chosen.index, requests]);
    if (!retuned || key !== this.falls.key) await this.release(chosen, members, []);
    if (key !== this.falls.key) {
      if (!retuned) this.player.begin();
      else if (this.run) this.suspend(this.run);
      const progress = (found: number) => tuning.reportProgress(found, requests.length);
      progress(0);
      const found = await searchFalls(this.report, whole.row.asset, requests, stop, progress);
      if (!found) return;
      this.falls = { key, found };
    }
    tuning.report(this.falls.found);
    if (retuned) await this.release(chosen, members, this.falls.found);
    this.player.begin();
  }

  /** Leaves the picture as it is, and lets nothing move. */
  private suspend(run: Run): void {
    run.weather.wind.free();
    this.run = undefined;
    this.command.show("");
  }

  /** `falls` is empty, or has each member's drag. */
  private async release({ subject, runtime, bank }: Chosen, members: Member[], falls: Fall[]): Promise<void> {
    const { whole } = subject;
    const start = this.start.startOf(subject.bounds);
    const weather = await this.weather.make(runtime, bank, start.center.y);
    const bodies = members.map((member, i) => ({
      index: member.index,
      mass: this.tuning.mass * member.share,
      dragScale: falls[i]?.dragScale ?? 1,
      state: start.stateOf(member, weather.spot, member === whole ? 0 : i + 1),
    }));
    const wall = this.wall.wallBeside(start.bounds.clone().translate(weather.spot));
    const yard = new Yard(runtime, bank, weather.wind, weather.start, bodies, wall);
    const radius = subject.bounds.getSize(new Vector3()).length() / 2 || 1;
    const scenery = new Scenery(members, radius, yard, weather);
    const lack =
      (members.length > 1 && "simulate flies one body. Choose a piece, or turn Shatter off.") ||
      (falls.length > 0 && "Bake with the rule first, so that the bank has this drag.") ||
      (wall !== undefined && "simulate has no wall.") ||
      (weather.start !== 0 && "simulate starts at time 0, and this volume starts at another.");
    this.run?.weather.wind.free();
    this.run = { yard, weather, scenery, ahead: stepSeconds, lack };

    this.stage.reset(this.report.assets[whole.row.asset].frame, Math.max(3000 * radius, 5000));
    this.stage.add(scenery);
    if (members[0] !== this.framed[0]) this.stage.look(new Vector3(), scenery.viewRadius, new Vector3(0.35, 0.4, 1));
    this.framed = members;
    const many =
      members.length > 1 && `${members.length === mostPieces ? "the first " : ""}${count(members.length, "piece")}`;
    this.stage.setHeading(whole.row.name, many ? `${many}, which do not meet each other` : "", this.shots);
    this.stage.setLegend(
      this.gridLabel,
      wall && rampLegend("Wind in the lee, %", leeRamp, 0, 100),
      lacksMesh(whole.body.json) && html("span", {}, "A bank holds no meshes, so this shows bounds. Use bake --html."),
    );
    this.readings.begin(members, yard);
    this.showCommand();
    this.advance(0, true);
  }

  private changeWind(): void {
    if (this.run && this.run.yard.steps > 0) this.run.lack ||= "The wind has changed during this flight. Press Reset.";
    this.showCommand();
    this.advance(0);
  }

  private showCommand(): void {
    if (!this.chosen || !this.run) return;
    const { yard, weather, lack } = this.run;
    const { index, subject } = this.chosen;
    const wind = inFrame(this.report.assets[subject.whole.row.asset].frame, this.weather.steady);
    if (lack) this.command.show("", lack);
    else
      this.command.show(
        simulateCommand(this.report, index, this.tuning.mass, yard.starts[0], wind, weather.volumes),
        "Run it in the folder where this page was made.",
      );
  }

  /** Beside the bodies' broadest side, and a little below. */
  private blast(speed: number): void {
    if (!this.chosen || !this.run) return;
    const size = this.chosen.subject.bounds.getSize(new Vector3());
    const radius = size.length() / 2;
    const away = size.x < size.z ? new Vector3(-1, -0.4, 0) : new Vector3(0, -0.4, -1);
    const center = away.multiplyScalar(radius).add(this.run.scenery.middle);
    this.run.weather.wind.addBlast(center.setY(Math.max(center.y, 0)), 8 * radius, speed, 0.2, this.run.yard.time);
    this.run.lack ||= "simulate sets off no blast of its own.";
    this.showCommand();
    this.player.begin();
  }

  /** `exactly` shows the last step itself, and not a moment on the way to it. */
  private advance(seconds: number, exactly = false): void {
    const { run } = this;
    if (!run) return;
    const { yard, scenery } = run;
    // Where the steps take longer than they stand for, the clock slows, and the page stays quick.
    const deadline = performance.now() + 25;
    for (
      run.ahead += seconds;
      run.ahead > 1.001 * stepSeconds && performance.now() < deadline;
      run.ahead -= stepSeconds
    ) {
      yard.step(this.weather.steady);
      scenery.step(this.weather.steady);
    }
    if (exactly || run.ahead > stepSeconds) run.ahead = stepSeconds;
    scenery.show(run.ahead / stepSeconds, this.weather.steady, this.wholePath);
    setChildren(this.gridLabel, `Ground, with a grid of ${length(scenery.gridStep)}`);
    setChildren(this.clock, `${yard.time.toFixed(2)} s`);
    this.readings.update();
    this.stage.redraw();
  }
}
