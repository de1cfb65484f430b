import { menu } from "./controls";
import { html, svg } from "./dom";

/** A button that plays and pauses, and a menu of speeds. It stops when it leaves the page. */
export class Player {
  private readonly icon = svg("path");
  readonly button = html("button", { type: "button", class: "play" }, svg("svg", { viewBox: "0 0 16 16" }, this.icon));
  readonly speeds: HTMLSelectElement;
  private frame: number | undefined;
  /** The reader has paused it, or has asked their system for less motion. */
  private held = matchMedia("(prefers-reduced-motion: reduce)").matches;

  /** `advance` is told the seconds that each frame stands for. */
  constructor(
    private readonly rates: number[],
    private readonly advance: (seconds: number) => void,
    private readonly paused: () => void = () => {},
  ) {
    this.speeds = menu(
      "Playback speed",
      rates.map((rate) => `${rate}×`),
      () => {},
    );
    this.speeds.selectedIndex = rates.indexOf(1);
    this.button.addEventListener("click", () => this.hold(this.frame !== undefined));
    this.play(false);
  }

  play(playing: boolean): void {
    if (this.frame !== undefined) cancelAnimationFrame(this.frame);
    if (this.frame !== undefined && !playing) this.paused();
    this.frame = undefined;
    this.button.setAttribute("aria-label", playing ? "Pause" : "Play");
    this.icon.setAttribute("d", playing ? "M4 3h3v10H4zM9 3h3v10H9z" : "M5 3l8 5-8 5z");
    let last: number | undefined;
    const next = (now: number) => {
      if (!this.button.isConnected) return this.play(false);
      this.frame = requestAnimationFrame(next);
      this.advance((Math.min(now - (last ?? now), 250) / 1000) * this.rates[this.speeds.selectedIndex]);
      last = now;
    };
    if (playing) this.frame = requestAnimationFrame(next);
  }

  /** Pauses or plays at the reader's wish, which lasts. */
  hold(held: boolean): void {
    this.held = held;
    this.begin();
  }

  /** Plays, unless it is held. */
  begin(): void {
    this.play(!this.held);
  }
}
