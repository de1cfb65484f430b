// The page's colours. Kinds of things take the palette of Okabe and Ito, whose colours stay apart for colour-blind
// readers. Each ramp of amounts rises steadily in lightness, and the signed ramp runs from blue to orange.
import { clamp } from "../data/series";
import type { Model } from "../data/types";

export const palette = {
  orange: "#e69f00",
  sky: "#56b4e9",
  green: "#009e73",
  yellow: "#f0e442",
  blue: "#0072b2",
  vermilion: "#d55e00",
  pink: "#cc79a7",
  white: "#f2f5f9",
  grey: "#aab4c3",
};

export const modelColors: Record<Model, string> = { table: palette.orange, box: palette.sky, primitives: palette.pink };

export function seriesColor(index: number): string {
  const colors = [palette.orange, palette.sky, palette.white, palette.pink, palette.green];
  return colors[index % colors.length];
}

export class Ramp {
  private readonly channels: number[][];

  constructor(readonly stops: string[]) {
    this.channels = stops.map((stop) => [1, 3, 5].map((at) => Number.parseInt(stop.slice(at, at + 2), 16)));
  }

  /** Writes red, green and blue from `at` on, each from 0 to `full`. */
  write(share: number, out: Record<number, number>, at: number, full = 1): void {
    const place = clamp(share || 0, 0, 1) * (this.stops.length - 1);
    const stop = Math.min(Math.floor(place), this.stops.length - 2);
    const from = this.channels[stop];
    const to = this.channels[stop + 1];
    for (let c = 0; c < 3; ++c) out[at + c] = ((from[c] + (to[c] - from[c]) * (place - stop)) * full) / 255;
  }

  css(share: number): string {
    const color: number[] = [];
    this.write(share, color, 0, 255);
    return `rgb(${color.map(Math.round).join(",")})`;
  }
}

export const amountRamp = new Ramp(["#2a2260", "#32508c", "#23808e", "#2bab82", "#86d04e", "#f8e83a"]);
export const errorRamp = new Ramp(["#453a8c", "#8d449b", "#cf5878", "#f58c4c", "#fbe07a"]);
export const signedRamp = new Ramp(["#123f9e", "#3c8fe0", "#c9d0d9", "#f7a43c", "#d4380d"]);
