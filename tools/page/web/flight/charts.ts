import type { Chunk } from "../data/chunks";
import { rangeOf } from "../data/series";
import type { Flight } from "../data/types";
import { seriesColor } from "../widgets/colors";
import { html } from "../widgets/dom";
import { number } from "../widgets/format";
import { axisAround, Plot } from "../widgets/plot";

/** One quantity against time, with a line for each group. Pressing it moves the playback there. */
export class FlightChart {
  readonly element: HTMLElement;
  private readonly plot: Plot;
  private readonly reading = html("output");
  private readonly series: Float64Array[];

  constructor(
    chunk: Chunk<Flight>,
    private readonly chart: Flight["charts"][number],
    private readonly times: Float64Array,
    scrub: (time: number) => void,
  ) {
    this.series = chart.series.map((packed) => chunk.numbers(packed));
    this.plot = new Plot(scrub);
    this.element = this.plot.element;
    const title = chunk.json.flyers.length > 1 ? `Mean ${chart.title.toLowerCase()}` : chart.title;
    this.plot.show(title, [this.reading], {
      x: { label: "Time, s", from: 0, to: times[times.length - 1] },
      y: axisAround(chart.unit, rangeOf(this.series.flatMap(rangeOf))),
      draw: (plot) => this.series.map((values, group) => plot.line(times, values, seriesColor(group))),
    });
  }

  showAt(frame: number): void {
    const time = this.times[Math.round(frame)];
    const values = this.series.map((series) => series[Math.round(frame)]);
    this.reading.textContent = `${values.map((value) => number(value)).join(" · ")} ${this.chart.unit}`;
    this.plot.mark((plot) => [
      plot.cursor(time),
      ...values.map((value, group) => plot.dot(time, value, seriesColor(group))),
    ]);
  }
}
