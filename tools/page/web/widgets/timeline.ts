import { clamp } from "../data/series";
import { menu, Slider } from "./controls";
import { html, svg } from "./dom";

const rates = [0.1, 0.25, 1, 4, 10];

/** Plays a span of seconds over and over, or lets it be scrubbed. It stops when it leaves the page. */
export class Timeline {
  readonly element: HTMLElement;
  private readonly icon = svg("path");
  private readonly button = html(
    "button",
    { type: "button", class: "play" },
    svg("svg", { viewBox: "0 0 16 16" }, this.icon),
  );
  private readonly slider: Slider;
  private rate = 1;
  private frame: number | undefined;
  time = 0;

  /** Times count from 0, and are shown from `start`. */
  constructor(
    start: number,
    private readonly seconds: number,
    private readonly changed: (time: number) => void,
  ) {
    const describe = (time: number) => `${(start + time).toFixed(seconds < 20 ? 2 : 1)} s`;
    this.slider = new Slider("Time", [0, seconds, seconds / 1000 || 1], 0, describe, (time) => this.scrub(time));
    const labels = rates.map((rate) => `${rate}×`);
    const speeds = menu("Playback speed", labels, (index) => {
      this.rate = rates[index];
    });
    speeds.selectedIndex = rates.indexOf(this.rate);
    this.button.addEventListener("click", () => this.play(this.frame === undefined));
    this.element = html("div", "timeline", this.button, this.slider.element, speeds);
    this.play(false);
  }

  scrub(time: number): void {
    this.play(false);
    this.seek(time);
  }

  play(playing: boolean): void {
    if (this.frame !== undefined) cancelAnimationFrame(this.frame);
    this.frame = undefined;
    const moving = playing && this.seconds > 0;
    this.button.setAttribute("aria-label", moving ? "Pause" : "Play");
    this.icon.setAttribute("d", moving ? "M4 3h3v10H4zM9 3h3v10H9z" : "M5 3l8 5-8 5z");
    let last: number | undefined;
    const advance = (now: number) => {
      if (!this.element.isConnected) return this.play(false);
      this.seek((this.time + (Math.min(now - (last ?? now), 250) / 1000) * this.rate) % this.seconds);
      last = now;
      this.frame = requestAnimationFrame(advance);
    };
    if (moving) this.frame = requestAnimationFrame(advance);
  }

  /** Plays, unless the reader has asked their system for less motion. */
  begin(): void {
    this.seek(0);
    this.play(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  }

  private seek(time: number): void {
    this.time = clamp(time, 0, this.seconds);
    this.slider.set(this.time);
    this.changed(this.time);
  }
}
