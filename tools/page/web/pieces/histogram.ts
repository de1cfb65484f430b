import { rangeOf, sequence } from "../data/series";
import { svg } from "../widgets/dom";
import type { ErrorScale } from "../widgets/error_scale";
import { roundStep } from "../widgets/format";
import { axisAround, Plot } from "../widgets/plot";

export function errorHistogram(errors: number[], scale: ErrorScale): HTMLElement {
  const width = roundStep(Math.max(100 * rangeOf(errors)[1], 5) / 30);
  const binOf = (error: number) => Math.floor((100 * error) / width);
  const counts = sequence(binOf(rangeOf(errors)[1]) + 1).fill(0);
  for (const error of errors) ++counts[binOf(error)];
  const chart = new Plot();
  chart.show("Pieces by error", [], {
    x: { label: "Error, %", from: 0, to: counts.length * width },
    y: axisAround("Pieces", [0, Math.max(...counts, 5)]),
    draw: (plot) =>
      counts.map((pieces, bin) =>
        svg("rect", {
          x: plot.x(bin * width),
          y: plot.y(pieces),
          width: Math.max(plot.x(width) - plot.x(0) - 1, 1),
          height: plot.y(0) - plot.y(pieces),
          fill: scale.colorOf(((bin + 0.5) * width) / 100),
        }),
      ),
  });
  return chart.element;
}
