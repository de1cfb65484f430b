import { clamp } from "../data/series";
import { html } from "./dom";
import { roundStep } from "./format";
import { measuredIn, TypedSlider } from "./number_field";
import { Player } from "./player";

const rates = [0.01, 0.1, 0.25, 1, 4, 10];

/** Plays a span of time over and over, or lets it be scrubbed. */
export class Timeline {
  readonly element: HTMLElement;
  private readonly player: Player;
  private readonly slider: TypedSlider;
  time: number;

  /** With `open`, a time beyond the span may be typed. */
  constructor(
    private readonly start: number,
    seconds: number,
    private readonly changed: (time: number) => void,
    open = false,
  ) {
    this.time = start;
    const step = roundStep(seconds / 1000 || 1);
    const limits = open ? measuredIn("s") : measuredIn("s", start, start + seconds);
    const decimals = clamp(Math.ceil(Math.log10(200 / (seconds || 1))), 2, 9);
    const quantity = { ...limits, units: { s: 1, ms: 1e-3 }, show: (time: number) => `${time.toFixed(decimals)} s` };
    this.slider = new TypedSlider("Time", [start, start + seconds, step], quantity, (time) => this.scrub(time));
    this.player = new Player(rates, (passed) =>
      this.seek(start + ((Math.max(this.time - start, 0) + passed) % seconds || 0)),
    );
    // A span that would flash by plays slowly enough to last half a second.
    const slow = rates.filter((rate) => rate <= Math.min(2 * seconds || 1, 1)).length - 1;
    this.player.speeds.selectedIndex = Math.max(slow, 0);
    // Each frame would write over what is being typed.
    this.slider.element.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLInputElement && target.type === "text") this.player.play(false);
    });
    this.element = html("div", "timeline", this.player.button, this.slider.element, this.player.speeds);
  }

  scrub(time: number): void {
    this.player.play(false);
    this.seek(time);
  }

  begin(): void {
    this.seek(this.start);
    this.player.begin();
  }

  private seek(time: number): void {
    this.time = time;
    this.slider.set(time);
    this.changed(time);
  }
}
