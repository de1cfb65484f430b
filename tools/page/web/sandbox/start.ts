// How bodies enter the sandbox.
import { type Box3, Matrix4, Quaternion, Vector3 } from "three";
import { choice, toggle } from "../widgets/controls";
import { html, section, setChildren } from "../widgets/dom";
import { measuredIn, TypedSlider } from "../widgets/number_field";
import { spreadPoint } from "../wind/survey";
import type { Member } from "./subject";

/** For each, the slider's least value, its greatest and its step, and the unit. */
const sliders = {
  Height: [0, 200, 0.1, "m"],
  Tilt: [0, 180, 5, "°"],
  Speed: [0, 60, 1, "m/s"],
  Aim: [-90, 90, 1, "°"],
  Nose: [-90, 90, 1, "°"],
  Bank: [-180, 180, 1, "°"],
  Spin: [-150, 150, 1, "rad/s"],
  X: [-50, 50, 0.1, "m"],
  Z: [-50, 50, 0.1, "m"],
} as const;

type Values = Partial<Record<keyof typeof sliders, number>>;

/** A way to start has a slider for each of its values. A `flat` body first turns its broadest side down. */
interface Way {
  values: Values;
  flat?: boolean;
}

const radians = (degrees = 0) => (degrees * Math.PI) / 180;
const about = (axis: number[], degrees?: number) =>
  new Quaternion().setFromAxisAngle(new Vector3(...axis), radians(degrees));

function turnToLieFlat(bounds: Box3): Quaternion {
  const { x, y, z } = bounds.getSize(new Vector3());
  if (y <= Math.min(x, z)) return new Quaternion();
  return z <= x ? about([1, 0, 0], -90) : about([0, 0, 1], 90);
}

/** Where and how a whole starts. */
export class Start {
  private readonly turn: Quaternion;
  private readonly velocity: Vector3;
  private readonly spin: Vector3;
  /** Of the turned whole, from its centre of mass. */
  readonly bounds: Box3;
  /** Its centre of mass, from the spot on the ground where the weather is. */
  readonly center: Vector3;

  /** A throw goes along +X. The body is banked about that, and spins about its own upward axis. */
  constructor(
    private readonly way: Way,
    bounds: Box3,
    place: Values,
  ) {
    const { Height = 0, Tilt, Speed = 0, Aim = 0, Nose = 0, Bank, Spin = 0 } = way.values;
    const held = about([0.6, 0, 0.8], Tilt)
      .multiply(about([0, 0, 1], Aim + Nose))
      .multiply(about([1, 0, 0], Bank));
    this.turn = way.flat ? held.clone().multiply(turnToLieFlat(bounds)) : held;
    this.velocity = new Vector3(Speed, 0, 0).applyQuaternion(about([0, 0, 1], Aim));
    this.spin = new Vector3(0, Spin, 0).applyQuaternion(held);
    this.bounds = bounds.clone().applyMatrix4(new Matrix4().makeRotationFromQuaternion(this.turn));
    this.center = new Vector3(place.X, Height - this.bounds.min.y, place.Z);
  }

  /** What `addFlight` is passed. `rank` counts pieces from 1. Those in the air drift apart. */
  stateOf({ offset }: Member, spot: Vector3, rank: number): number[] {
    const arm = offset.clone().applyQuaternion(this.turn);
    const velocity = this.spin.clone().cross(arm).add(this.velocity);
    const spin = this.spin.clone();
    if (rank > 0 && this.way.values.Height !== undefined) {
      velocity
        .addScaledVector(arm, 2 / this.bounds.getSize(new Vector3()).length())
        .add(spreadPoint(rank).subScalar(0.5));
      spin.addScaledVector(spreadPoint(7 * rank).subScalar(0.5), 6);
    }
    return [arm.add(spot).add(this.center), this.turn, velocity, spin].flatMap((part) => part.toArray());
  }
}

export class StartPanel {
  readonly element: HTMLElement;
  private readonly throws: Record<string, Way> = {
    Toss: { values: { Height: 10, Speed: 15, Aim: 30, Nose: -15, Bank: 10, Spin: 3 } },
    Glide: { values: { Height: 10, Speed: 6, Aim: 0, Nose: 0, Bank: 0, Spin: 0 } },
    Disc: { values: { Height: 1.3, Speed: 14, Aim: 4, Nose: 4, Bank: 0, Spin: -55 }, flat: true },
    Boomerang: { values: { Height: 1.5, Speed: 25, Aim: 5, Nose: 0, Bank: -70, Spin: 65 }, flat: true },
  };
  private readonly ways: Record<string, Way> = {
    Drop: { values: { Height: 10, Tilt: 20 } },
    Throw: this.throws.Toss,
    Stand: { values: {} },
    "Lay down": { values: {}, flat: true },
  };
  private readonly place: Values = { X: 0, Z: 0 };
  private readonly sliders = html("div", "sliders");
  private readonly grips: HTMLElement;
  private readonly breaking: HTMLElement;
  private way = "Drop";
  shatters = true;

  constructor(private readonly changed: () => void) {
    const among = (ways: object, chosen: string, choose: (name: string) => void) =>
      choice(
        Object.keys(ways).map((name): [string, string] => [name, name]),
        chosen,
        (name) => {
          choose(name);
          this.showSliders();
          changed();
        },
      );
    const switcher = among(this.ways, this.way, (name) => {
      this.way = name;
    });
    this.grips = html(
      "div",
      "spread",
      among(this.throws, "Toss", (name) => {
        this.ways.Throw = this.throws[name];
      }),
    );
    this.breaking = toggle("Shatter", this.shatters, (checked) => {
      this.shatters = checked;
      changed();
    });
    this.element = section("Start", html("div", "spread", switcher), this.grips, this.sliders, this.breaking);
    this.showSliders();
  }

  offerShattering(offered: boolean): void {
    this.breaking.hidden = !offered;
  }

  /** `bounds` are the whole's. */
  startOf(bounds: Box3): Start {
    return new Start(this.ways[this.way], bounds, this.place);
  }

  private showSliders(): void {
    const slidersOf = (values: Values) =>
      (Object.keys(values) as (keyof Values)[]).map((label) => {
        const [least, most, step, unit] = sliders[label];
        const made = new TypedSlider(
          label,
          [least, most, step],
          measuredIn(unit, least < 0 ? -1e5 : 0, 1e5),
          (value) => {
            values[label] = value;
            this.changed();
          },
        );
        made.set(values[label] ?? 0);
        return made.element;
      });
    this.grips.hidden = this.way !== "Throw";
    setChildren(this.sliders, ...slidersOf(this.ways[this.way].values), ...slidersOf(this.place));
  }
}
