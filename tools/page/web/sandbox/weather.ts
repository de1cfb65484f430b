// The sandbox's wind: a steady one, the bank's volumes, and blasts.
import { Group, Vector3 } from "three";
import { directionOf } from "../body/compass";
import { loadChunk } from "../data/chunks";
import type { Report, Winds } from "../data/types";
import type { Runtime } from "../live/runtime";
import { LiveWind } from "../live/wind";
import { Volumes } from "../scene/volumes";
import { button, menu } from "../widgets/controls";
import { html, section } from "../widgets/dom";
import { measuredIn, TypedSlider } from "../widgets/number_field";
import { boxOf, fastestOf, isPassive, peakOf, pointsIn } from "../wind/survey";

export interface Weather {
  wind: LiveWind;
  /** Where and when a body meets it. */
  spot: Vector3;
  start: number;
  volumes?: { asset: number; names: string[] };
  outlines: Group;
  showAt(time: number): void;
}

export class WeatherPanel {
  readonly element: HTMLElement;
  private readonly volume: HTMLSelectElement;
  private readonly values = { Wind: 0, From: 270, Blast: 150 };

  constructor(
    private readonly report: Report,
    changed: { steady(): void; volume(): void; blast(speed: number): void },
    more: HTMLElement,
  ) {
    const slider = (label: keyof typeof this.values, range: [number, number, number], unit: string) => {
      const made = new TypedSlider(label, range, measuredIn(unit, 0, 1000), (value) => {
        this.values[label] = value;
        if (label !== "Blast") changed.steady();
      });
      made.set(this.values[label]);
      return made.element;
    };
    const names = report.scenes.map(({ name, kind }) => (kind ? `${name} (${kind})` : name));
    this.volume = menu("Volume", ["No volume", ...names], changed.volume);
    this.element = section(
      "Wind",
      slider("Wind", [0, 100, 0.5], "m/s"),
      slider("From", [0, 360, 5], "°"),
      names.length > 0 && this.volume,
      html(
        "div",
        "spread",
        html("div", "grow", slider("Blast", [10, 400, 10], "m/s")),
        button("Set off", () => changed.blast(this.values.Blast)),
      ),
      more,
    );
  }

  get steady(): Vector3 {
    const wind = directionOf({ heading: this.values.From, elevation: 0 }).multiplyScalar(-this.values.Wind);
    return wind.multiplyScalar(1e4).round().divideScalar(1e4);
  }

  private get scene(): Report["scenes"][number] | undefined {
    return this.report.scenes[this.volume.selectedIndex - 1];
  }

  /** A field has one set of axes, so only volumes that share the body's are offered. */
  offerFor(asset: number): void {
    const { assets, scenes } = this.report;
    for (const [i, scene] of scenes.entries())
      this.volume.options[i + 1].disabled = String(assets[scene.asset].frame) !== String(assets[asset].frame);
    if (this.volume.selectedOptions[0].disabled) this.volume.selectedIndex = 0;
  }

  /** For a body of `bank` whose middle starts at `height`. */
  async make(runtime: Runtime, bank: number, height: number): Promise<Weather> {
    const { scene } = this;
    const winds = (scene && (await runtime.bankOf(scene.asset))) ?? 0;
    // Alone, a shelter has no wind to change.
    const field = runtime.calls.makeWind(bank, winds, scene && !isPassive(scene) ? (scene.volume ?? -1) : -1);
    const wind = new LiveWind(runtime, field);
    if (!scene) return { wind, spot: new Vector3(), start: 0, outlines: new Group(), showAt() {} };

    const chunk = await loadChunk<Winds>(scene.chunk);
    const { volumes, zero, start, end } = chunk.json;
    const shown = scene.volume === null ? volumes : [volumes[scene.volume]];
    const blowing = isPassive(scene) ? volumes : shown;
    const volume = shown.find((each) => each.bounded && !isPassive(each)) ?? shown[0];
    const fromZero = new LiveWind(runtime, field, zero);
    const peak = peakOf(fromZero, volume, chunk, 0);
    const level = fastestOf(
      fromZero,
      pointsIn(volume, chunk, 600).map((point) => point.setY(height - zero[1])),
      volume.birth,
    );
    const spot = (level.speed > peak.speed / 10 ? level : peak).point.clone();
    if (volume.kind === "blast") {
      // Its fastest wind is at its centre, from where it would only press a body to the ground.
      const box = boxOf(volume);
      const reach = box.getSize(new Vector3()).x / 2;
      const rise = box.getCenter(spot).y + zero[1] - height;
      spot.x += Math.min(Math.max(0.25 * reach, 1.5 * rise), 0.5 * reach);
      if (rise < 0.5 * reach) spot.y -= rise;
    }
    spot.add(new Vector3(...zero));
    spot
      .set(spot.x, Math.max(spot.y - height, 0), spot.z)
      .multiplyScalar(10)
      .round()
      .divideScalar(10);
    const outlines = new Volumes(shown, chunk, false);
    outlines.position.set(...zero);
    return {
      wind,
      spot,
      start: volume.birth,
      volumes: { asset: scene.asset, names: blowing.map(({ name }) => name) },
      outlines,
      showAt: (time) => outlines.showAt((time - start) / (end - start)),
    };
  }
}
