import { amountRamp } from "./colors";
import { html } from "./dom";

/** Colours a grid of shares from 0 to 1, whose row 0 is the bottom. */
export function heatMap(
  columns: number,
  rows: number,
  shareAt: (column: number, row: number) => number,
  opacityOf: (share: number) => number = () => 1,
): HTMLCanvasElement {
  const image = new ImageData(columns, rows);
  for (let i = 0; i < columns * rows; ++i) {
    const share = shareAt(i % columns, rows - 1 - Math.floor(i / columns));
    amountRamp.write(share, image.data, 4 * i, 255);
    image.data[4 * i + 3] = 255 * opacityOf(share);
  }
  const canvas = html("canvas", { width: columns, height: rows });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
