// Text to take out of the sandbox.
import type { Report } from "../data/types";
import { button } from "../widgets/controls";
import { html, note } from "../widgets/dom";

export class Snippet {
  readonly element: HTMLElement;
  private readonly text = html("pre");
  private readonly remark = note();

  constructor(title: string, kind: string) {
    this.text.className = kind;
    const copy = button("Copy", () => {
      // Selected too, for where the clipboard is refused.
      getSelection()?.selectAllChildren(this.text);
      navigator.clipboard?.writeText(this.text.textContent ?? "").catch(() => {});
    });
    this.element = html("section", {}, html("div", "spread", html("h3", {}, title), copy), this.text, this.remark);
  }

  show(text: string, remark = ""): void {
    this.text.textContent = text;
    this.text.hidden = text === "";
    this.remark.textContent = remark;
  }
}

/** One word for a POSIX shell. */
function quoted(word: string): string {
  return /^[\w./,=+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** `start` and `wind` are in the bank's axes. */
export function simulateCommand(
  report: Report,
  body: number,
  mass: number,
  start: Float64Array,
  wind: number[],
  volumes?: { asset: number; names: string[] },
): string {
  const { name, asset } = report.bodies[body];
  const bankOf = (index: number) => report.assets[index].file.replace(/^-/, "./-");
  const vector = (flag: string, values: ArrayLike<number>) =>
    Array.from(values).some(Boolean) ? [`--${flag}=${Array.from(values).join()}`] : [];
  const words = [
    ...["aerobake", "simulate", bankOf(asset), `--body=${name}`, `--mass=${mass}`, "--ground=0"],
    ...vector("position", start.subarray(0, 3)),
    ...vector("rotation", start.subarray(3, 7)),
    ...vector("velocity", start.subarray(7, 10)),
    ...vector("spin", start.subarray(10, 13)),
    ...vector("wind", wind),
    ...(volumes ? [`--wind-bank=${bankOf(volumes.asset)}`, ...volumes.names.map((each) => `--volume=${each}`)] : []),
  ];
  return words.map(quoted).join(" ");
}
