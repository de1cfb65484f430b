// A wall to windward, and a map of its lee.
import { Box3, CanvasTexture, DoubleSide, Group, LinearFilter, Mesh, MeshBasicMaterial, Vector3 } from "three";
import { sequence } from "../data/series";
import { BoxGeometry, PlaneGeometry } from "../scene/release";
import { glassy } from "../scene/skin";
import { Ramp } from "../widgets/colors";
import { toggle } from "../widgets/controls";
import { html } from "../widgets/dom";
import { measuredIn, TypedSlider } from "../widgets/number_field";
import type { Wall, Yard } from "./yard";

/** From no wind to all of it. */
export const leeRamp = new Ramp(["#9be7ff", "#2f8fd0", "#1d3f73"]);

export class WallPanel {
  readonly element: HTMLElement;
  private readonly values = { Tall: 3, Wide: 12, Open: 0 };
  private stands = false;

  constructor(changed: () => void) {
    const slider = (label: keyof typeof this.values, [least, most, step]: number[], unit: string, limit: number) => {
      const made = new TypedSlider(label, [least, most, step], measuredIn(unit, least / 10, limit), (value) => {
        this.values[label] = value;
        changed();
      });
      made.set(this.values[label]);
      return made.element;
    };
    const sliders = html(
      "div",
      { class: "sliders", hidden: "" },
      slider("Tall", [0.5, 20, 0.5], "m", 200),
      slider("Wide", [0.5, 60, 0.5], "m", 1000),
      slider("Open", [0, 100, 5], "%", 100),
    );
    const switcher = toggle("Put up a wall", false, (checked) => {
      this.stands = checked;
      sliders.hidden = !checked;
      changed();
    });
    this.element = html("div", "sliders", switcher, sliders);
  }

  /** It stands across the X axis, half its height to the −X side of `bounds`. */
  wallBeside(bounds: Box3): Wall | undefined {
    if (!this.stands) return undefined;
    const { Tall, Wide, Open } = this.values;
    const { z } = bounds.getCenter(new Vector3());
    const x = bounds.min.x - Tall / 2;
    return {
      box: new Box3(new Vector3(x - Tall / 12, 0, z - Wide / 2), new Vector3(x, Tall, z + Wide / 2)),
      porosity: Open / 100,
    };
  }
}

/** A rectangle that is painted with the share of the wind that reaches it, and is clear where all does. */
class LeeMap extends Mesh {
  private readonly canvas: HTMLCanvasElement;
  private readonly texture: CanvasTexture;

  constructor(
    private readonly width: number,
    private readonly height: number,
    columns: number,
    rows: number,
  ) {
    const canvas = html("canvas", { width: columns, height: rows });
    const map = Object.assign(new CanvasTexture(canvas), { minFilter: LinearFilter, generateMipmaps: false });
    super(
      new PlaneGeometry(width, height),
      new MeshBasicMaterial({ map, transparent: true, depthWrite: false, side: DoubleSide }),
    );
    this.canvas = canvas;
    this.texture = map;
  }

  /** The air is sampled `lift` above it. */
  paint(sample: (points: Vector3[]) => Float64Array, lift: number): void {
    const { width: columns, height: rows } = this.canvas;
    const { width, height } = this;
    this.updateMatrix();
    const points = sequence(columns * rows).map((i) => {
      const point = new Vector3(
        width * (((i % columns) + 0.5) / columns - 0.5),
        height * (0.5 - (Math.floor(i / columns) + 0.5) / rows),
        0,
      );
      return point.applyMatrix4(this.matrix).add(new Vector3(0, lift, 0));
    });
    const image = new ImageData(columns, rows);
    for (const [i, share] of sample(points).entries()) {
      leeRamp.write(share, image.data, 4 * i, 255);
      image.data[4 * i + 3] = 330 * Math.min(1 - share, 0.45);
    }
    this.canvas.getContext("2d")?.putImageData(image, 0, 0);
    this.texture.needsUpdate = true;
  }
}

/** The wall, with its lee on the ground and on an upright slice, both downwind of it. */
export class WallFigure extends Group {
  private readonly ground: LeeMap;
  private readonly slice: LeeMap;
  private readonly size: Vector3;
  private readonly foot: Vector3;
  private readonly length: number;
  private painted = new Vector3();

  constructor({ box, porosity }: Wall) {
    super();
    this.size = box.getSize(new Vector3());
    this.foot = box.getCenter(new Vector3()).setY(0);
    const { x, y, z } = this.size;
    const solid = new Mesh(new BoxGeometry(x, y, z), glassy("#aab4c3", 0.9 - 0.7 * porosity));
    box.getCenter(solid.position);
    this.length = 25 * Math.min(y, z) + z;
    this.ground = new LeeMap(this.length, z + this.length / 3, 112, 48);
    this.slice = new LeeMap(this.length, 2.5 * y, 112, 20);
    for (const object of [solid, this.ground, this.slice]) this.add(object);
  }

  /** `wind` is the free wind at the wall. The maps are painted again only when it has turned. */
  showLee(yard: Yard, steady: Vector3, wind: Vector3): void {
    const way = wind.clone().setY(0).normalize();
    this.ground.visible = this.slice.visible = way.lengthSq() > 0;
    if (!this.ground.visible || way.dot(this.painted) > 0.999) return;
    this.painted = way;
    const { y, z } = this.size;
    const heading = Math.atan2(-way.z, way.x);
    const middle = this.foot.clone().addScaledVector(way, (this.length - z) / 2);
    this.ground.position.copy(middle);
    this.ground.rotation.set(-Math.PI / 2, heading, 0, "YXZ");
    this.slice.position.copy(middle).setY(1.25 * y);
    this.slice.rotation.set(0, heading, 0);
    this.ground.paint((points) => yard.openShares(steady, points), y / 4);
    this.slice.paint((points) => yard.openShares(steady, points), 0);
  }
}
