// The drag from all directions, and lift and drag against angle. Pressing either turns the wind.
import { rangeOf, sequence } from "../data/series";
import { amountRamp, palette } from "../widgets/colors";
import { html } from "../widgets/dom";
import { degrees, prefixed } from "../widgets/format";
import { heatMap } from "../widgets/heat_map";
import { rampLegend, swatch } from "../widgets/legend";
import { axisAround, Plot } from "../widgets/plot";
import type { Bearing } from "./compass";
import type { Load, Loads } from "./loads";

export class BodyCharts {
  readonly element: HTMLElement;
  private readonly map: Plot;
  private readonly polar: Plot;
  private mapped: Loads | undefined;

  constructor(turned: (bearing: Partial<Bearing>) => void) {
    this.map = new Plot((heading, elevation) => turned({ heading, elevation }));
    this.polar = new Plot((attack) => turned({ elevation: -attack }));
    this.element = html("div", "charts", this.map.element, this.polar.element);
  }

  show(loads: Loads, load: Load): void {
    if (loads !== this.mapped) this.showMap(loads);
    this.mapped = loads;
    this.map.mark((plot) => [plot.dot(load.bearing.heading, load.bearing.elevation, palette.white)]);
    this.showPolar(loads, load);
  }

  private showMap(loads: Loads): void {
    const dragAt = loads.dragField();
    const drags = sequence(180 * 90).map((i) =>
      dragAt({ heading: 2 * (i % 180) + 1, elevation: 2 * Math.floor(i / 180) - 89 }),
    );
    const most = rangeOf(drags)[1] || 1;
    const unit = prefixed(most, "N");
    const image = heatMap(180, 90, (column, row) => drags[180 * row + column] / most);
    this.map.show("Drag by direction", [rampLegend(unit.name, amountRamp, 0, most / unit.size)], {
      x: { label: "Heading, °", from: 0, to: 360, ticks: [0, 90, 180, 270, 360] },
      y: { label: "Elevation, °", from: -90, to: 90, ticks: [-90, -45, 0, 45, 90] },
      draw: (plot) => [plot.image(image)],
    });
  }

  private showPolar(loads: Loads, { bearing, drag, lift }: Load): void {
    const unit = prefixed(loads.greatestForce, "N");
    const attacks = sequence(loads.compass.rows).map((row) => row * loads.compass.step - 90);
    const samples = attacks.map((attack) => loads.at({ heading: bearing.heading, elevation: -attack }));
    const drags = samples.map((sample) => sample.drag / unit.size);
    const lifts = samples.map((sample) => sample.lift / unit.size);
    const legend = [swatch(palette.orange, "Drag", "line"), swatch(palette.sky, "Lift", "dashed")];
    this.polar.show(`At heading ${degrees(bearing.heading)}`, legend, {
      x: {
        label: "Attack, ° (+ is from below)",
        from: -90,
        to: 90,
        ticks: [-90, -60, -30, 0, 30, 60, 90],
      },
      y: axisAround(`Force, ${unit.name}`, rangeOf([0, ...drags, ...lifts])),
      draw: (plot) => [
        plot.cursor(-bearing.elevation),
        plot.line(attacks, drags, palette.orange),
        plot.line(attacks, lifts, palette.sky, true),
        plot.dot(-bearing.elevation, drag / unit.size, palette.orange),
        plot.dot(-bearing.elevation, lift / unit.size, palette.sky),
      ],
    });
  }
}
