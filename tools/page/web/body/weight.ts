// How fast a body of some mass falls, and what wind lifts it.
import type { Attitude, BodyDetails, Forces } from "../data/types";
import { field, menu } from "../widgets/controls";
import { facts, html, note, section, setChildren } from "../widgets/dom";
import { speed } from "../widgets/format";

type Material = { name: string; perVolume: number } | { name: string; perArea: number };

const materials: Material[] = [
  { name: "Solid foam, 25 kg/m³", perVolume: 25 },
  { name: "Solid pine, 500 kg/m³", perVolume: 500 },
  { name: "Solid plastic, 950 kg/m³", perVolume: 950 },
  { name: "Solid concrete, 2,400 kg/m³", perVolume: 2400 },
  { name: "Solid steel, 7,850 kg/m³", perVolume: 7850 },
  { name: "Paper, 80 g/m²", perArea: 0.08 },
  { name: "Cardboard, 600 g/m²", perArea: 0.6 },
  { name: "10 mm plywood, 6 kg/m²", perArea: 6 },
  { name: "4 mm glass, 10 kg/m²", perArea: 10 },
  { name: "2 mm steel, 15.7 kg/m²", perArea: 15.7 },
];
const [pine, cardboard] = [1, 6];

/** A shell has air on one side, and a sheet on two. */
function massOf(material: Material, { volume, area }: BodyDetails): number {
  return "perVolume" in material ? material.perVolume * volume : (material.perArea * area) / (volume > 0 ? 1 : 2);
}

/** Reads the least speed that holds a mass off the runtime's curve, which is straight on logarithmic axes. */
function speedHolding(mass: number, held: Forces["held"], attitude: Attitude): string {
  const { speeds, [attitude]: masses } = held;
  const above = masses.findIndex((kilograms) => kilograms >= mass);
  if (above < 0) return masses.some(Boolean) ? `over ${speed(speeds[speeds.length - 1])}` : "none";
  if (above === 0) return `under ${speed(speeds[0])}`;
  const share =
    masses[above - 1] > 0 ? Math.log(mass / masses[above - 1]) / Math.log(masses[above] / masses[above - 1]) : 1;
  return speed(speeds[above - 1] * (speeds[above] / speeds[above - 1]) ** share);
}

export class WeightPanel {
  readonly element: HTMLElement;
  private readonly results = html("div");
  private readonly material: HTMLSelectElement;
  private readonly mass: HTMLInputElement;
  private body: BodyDetails | undefined;
  private picked = false;

  constructor() {
    this.material = menu("Material", [...materials.map(({ name }) => name), "Mass as typed"], () => {
      this.picked = true;
      this.update();
    });
    this.mass = field("number", "Mass", () => {
      this.material.selectedIndex = materials.length;
      this.picked = true;
      this.update();
    });
    const inputs = html("div", "weight", this.material, this.mass, "kg");
    this.element = section("Falling and lifting", inputs, this.results);
  }

  show(body: BodyDetails): void {
    this.body = body;
    for (const [i, material] of materials.entries()) this.material.options[i].disabled = !(massOf(material, body) > 0);
    if (!this.picked || this.material.selectedOptions[0].disabled) {
      this.material.selectedIndex = body.volume > 0 && body.primitives.length === 0 ? pine : cardboard;
      this.picked = false;
    }
    this.update();
  }

  private update(): void {
    if (!this.body) return;
    const material = materials[this.material.selectedIndex];
    if (material) this.mass.value = String(Number(massOf(material, this.body).toPrecision(3)));
    const mass = this.mass.valueAsNumber;
    const { held } = this.body.forces;
    const row = (label: string, attitude: Attitude): [string, string] => [label, speedHolding(mass, held, attitude)];
    const rows = () =>
      facts(
        row("Terminal speed, tumbling", "tumbling"),
        row("Terminal speed, broadside", "broadside"),
        row("Terminal speed, edgewise", "edgewise"),
        row("Updraught that lifts it", "resting"),
        row("Level wind, at its best tilt", "lifting"),
      );
    setChildren(this.results, mass > 0 ? rows() : note("Type a mass above zero."));
  }
}
