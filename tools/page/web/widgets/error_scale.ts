import { errorRamp, palette } from "./colors";
import { percent } from "./format";
import { rampLegend } from "./legend";

/** Errors that differ by less than this are not worth all the colours. */
const leastSpan = 0.01;

/** Spreads the colours over the errors at hand. The outer fiftieths take the ends, so no stray one flattens the rest. */
export class ErrorScale {
  readonly worst: number;
  private readonly least: number;
  private readonly low: number;
  private readonly high: number;

  constructor(errors: number[]) {
    const sorted = Float64Array.from(errors).sort();
    const strays = Math.floor(sorted.length / 50);
    this.least = sorted[0] ?? 0;
    this.worst = sorted[sorted.length - 1] ?? 0;
    this.low = sorted[strays] ?? 0;
    this.high = Math.max(sorted[sorted.length - 1 - strays] ?? 0, this.low + leastSpan);
  }

  colorOf(error: number | null): string {
    return error === null ? palette.grey : errorRamp.css((error - this.low) / (this.high - this.low));
  }

  legend(): HTMLElement {
    const title = `Error, % (least ${percent(this.least)}, worst ${percent(this.worst)})`;
    return rampLegend(title, errorRamp, 100 * this.low, 100 * this.high);
  }
}
