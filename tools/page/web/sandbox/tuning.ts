// The knobs that are settings of the baker too.
import { startingMass } from "../data/materials";
import type { Fall } from "../live/falls";
import { kept } from "../place";
import { button } from "../widgets/controls";
import { type Child, facts, html, note, section, setChildren } from "../widgets/dom";
import { count, number, speed } from "../widgets/format";
import { kilograms, measuredIn, NumberField } from "../widgets/number_field";
import type { Member, Subject } from "./subject";

/** Each change drops the body a dozen times, so it waits for the number to be whole. */
const pause = 400;

/** What the reader has typed for one body. */
export interface Tuning {
  /** The bake that it was typed over. A bake that changes the body is the later word, and ends it. */
  basis: string;
  mass?: number;
  fallOfWhole?: number;
  fallOfPieces?: number;
}

function basisOf({ whole, pieces }: Subject): string {
  const sums = (key: "mass" | "fall") => pieces.reduce((sum, { row }) => sum + row[key], 0);
  return JSON.stringify([whole.row.mass, whole.row.fall, whole.body.json.forces.held, sums("mass"), sums("fall")]);
}

export class TuningPanel {
  readonly element: HTMLElement;
  private readonly massField = new NumberField("Mass", kilograms, (mass) => this.weigh(mass, this.massField), pause);
  private readonly densityField = new NumberField(
    "Density",
    measuredIn("kg/m³", 1e-3, 1e6, 4),
    (density) => this.weigh(density * this.volume, this.densityField),
    pause,
  );
  private readonly speedField = new NumberField(
    "Fall speed",
    measuredIn("m/s", 0.01, 300),
    (value) => this.aim(value),
    pause,
  );
  private readonly results = html("div");
  private readonly unbaked: HTMLElement;
  private subject: Subject | undefined;
  private shattered = false;
  tuning: Tuning = { basis: "" };

  constructor(private readonly changed: () => void) {
    this.speedField.element.placeholder = "as it is";
    const fields = facts(
      ["Mass", this.massField.element],
      ["Density", this.densityField.element],
      ["Fall speed", this.speedField.element],
    );
    const forget = button("Back to the bake", () => {
      Object.assign(this.tuning, { mass: undefined, fallOfWhole: undefined, fallOfPieces: undefined });
      this.showFields();
      changed();
    });
    this.unbaked = html("div", "spread", note("Not baked yet."), forget);
    this.element = section(
      "Weight",
      html("div", { class: "fields", "data-kept": "" }, fields),
      this.results,
      this.unbaked,
    );
  }

  /** Of the whole. */
  get mass(): number {
    const whole = this.subject?.whole;
    return this.tuning.mass ?? (whole ? startingMass(whole.row, whole.body.json) : 1);
  }

  /** The speed that a bake of the rule would tune it to, or 0 where it keeps the drag that it has. */
  fallSpeedOf({ row }: Member): number {
    return this.tuning[this.fallKey] ?? (this.tuning.mass === undefined ? 0 : row.fall);
  }

  /** Of its material, where the bake tells that. */
  private get volume(): number {
    const { row, body } = this.subject?.whole ?? {};
    return row?.density ? row.mass / row.density : (body?.json.volume ?? 0);
  }

  private get fallKey(): "fallOfPieces" | "fallOfWhole" {
    return this.shattered ? "fallOfPieces" : "fallOfWhole";
  }

  /** `key` names the body from one bake to the next. */
  show(subject: Subject, shattered: boolean, key: string): void {
    if (subject === this.subject && shattered === this.shattered) return;
    this.subject = subject;
    this.shattered = shattered;
    const basis = basisOf(subject);
    const earlier = kept.get(key) as Tuning | undefined;
    this.tuning = earlier?.basis === basis ? earlier : { basis };
    kept.set(key, this.tuning);
    this.showFields();
  }

  reportProgress(found: number, all: number): void {
    setChildren(this.results, note(`Finding how it falls${all > 1 ? `: ${count(found)} of ${count(all)}` : "…"}`));
  }

  /** `falls` has one for each body in the sandbox, or for some of them. */
  report(falls: Fall[]): void {
    if (!this.subject) return;
    const { row, body } = this.subject.whole;
    const mean = (key: keyof Fall) => falls.reduce((sum, fall) => sum + fall[key], 0) / falls.length;
    const range = `${number(Math.min(...falls.map((fall) => fall.slowest)))} to ${speed(Math.max(...falls.map((fall) => fall.fastest)))}`;
    const wanted = this.tuning[this.fallKey];
    const flown = !this.shattered && body.json.primitives.some(({ controls }) => controls.length > 0);
    const rows = facts(
      [flown ? "In steady flight, sinks at" : "Falls at", speed(mean("mean"))],
      !flown && [this.shattered ? "From piece to piece" : "Over its starting angles", range],
      !this.shattered && mean("dragScale") !== 1 && ["Drag", `× ${number(mean("dragScale"))}`],
    );
    const notes: Child[] = [
      flown && "A short drop does not show that, since it takes a while to settle into flight. A glider first dives.",
      wanted !== undefined &&
        Math.abs(mean("mean") / wanted - 1) > 0.05 &&
        "No drag from a thousandth to a thousand times its own gives that speed. Change the mass, or the speed.",
      wanted !== undefined &&
        falls.some(({ slowest, fastest }) => fastest >= 1.5 * slowest) &&
        `At this speed ${this.shattered ? "some pieces have" : "it has"} two ways of falling, and the bake will warn of that. Try another speed.`,
      this.tuning.mass === undefined && row.mass === 0 && "The bank has no mass for it, so this one is a guess.",
    ];
    setChildren(this.results, rows, ...notes.map((text) => text && note(text)));
  }

  private showFields(typedIn?: NumberField): void {
    const flying = this.shattered ? this.subject?.pieces[0] : this.subject?.whole;
    const values: [NumberField, number][] = [
      [this.massField, this.mass],
      [this.densityField, this.volume > 0 ? this.mass / this.volume : Number.NaN],
      [this.speedField, this.tuning[this.fallKey] ?? (flying?.row.fall || Number.NaN)],
    ];
    for (const [field, value] of values) {
      // Another field may hold a number that it has not yet told of.
      if (!typedIn || (field !== typedIn && field !== this.speedField && typedIn !== this.speedField)) field.set(value);
    }
    this.densityField.element.disabled = this.volume === 0;
    const { mass, fallOfWhole, fallOfPieces } = this.tuning;
    this.unbaked.hidden = (mass ?? fallOfWhole ?? fallOfPieces) === undefined;
  }

  private weigh(mass: number, field: NumberField): void {
    if (!(mass > 0)) return;
    this.tuning.mass = Number(mass.toPrecision(12));
    this.showFields(field);
    this.changed();
  }

  private aim(speed: number): void {
    this.tuning[this.fallKey] = speed || undefined;
    this.showFields(this.speedField);
    this.changed();
  }
}
