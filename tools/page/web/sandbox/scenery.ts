// What the sandbox draws: the bodies, the ground, any wall, and motes that show the air going by. The camera stays
// where the reader puts it, and all this moves and shrinks to keep the bodies before it.
import { Box3, Group, Mesh, Sphere, Vector3 } from "three";
import { sequence } from "../data/series";
import { figureOf } from "../scene/figure";
import { floorGrid } from "../scene/lines";
import { matte } from "../scene/skin";
import { Specks } from "../scene/specks";
import { palette } from "../widgets/colors";
import { roundStep } from "../widgets/format";
import { spreadPoint } from "../wind/survey";
import type { Member } from "./subject";
import { Trail } from "./trail";
import { WallFigure } from "./wall";
import type { Weather } from "./weather";
import { stepSeconds, type Yard } from "./yard";

const shades = [palette.orange, "#d98a2b", "#f0b84a", "#c97b1c"];

export class Scenery extends Group {
  /** The side of the ground's smallest squares that are shown. */
  gridStep: number;
  private readonly finestStep: number;
  /** The radius of the ball that the camera is fitted to, before anything shrinks. */
  readonly viewRadius: number;
  /** Of the bodies, as they were last shown. */
  readonly middle = new Vector3();
  /** The part of the world that is in view. */
  readonly framed = new Sphere();
  private readonly figures: Mesh[];
  /** A body that has shrunk to less than a pixel still shows as one of these. */
  private readonly marks: Specks;
  private readonly trail = new Trail();
  private readonly wall: WallFigure | undefined;
  private readonly grids: Group[];
  private readonly motes = sequence(240).map(spreadPoint);
  private readonly specks = new Specks(this.motes.length, "#7f8ca1", 3);
  private reach = 0;

  constructor(
    members: Member[],
    private readonly radius: number,
    private readonly yard: Yard,
    private readonly weather: Weather,
  ) {
    super();
    const materials = shades.map((shade) => matte(shade));
    this.figures = members.map(({ body }, i) => {
      const [x, y, z] = body.json.centroid;
      return new Mesh(figureOf(body).geometry().translate(-x, -y, -z), materials[i % materials.length]);
    });
    this.marks = new Specks(members.length, shades[2], members.length > 1 ? 3 : 7);
    this.viewRadius = radius * (members.length > 1 ? 2.2 : 3.5);
    this.gridStep = this.finestStep = roundStep(radius / 2);
    this.grids = [1, 10, 100, 1000].map((times) => {
      const half = 20 * times * this.finestStep;
      return new Group().add(floorGrid(new Vector3(-half, 0, -half), new Vector3(half, 0, half), 40).grid);
    });
    this.wall = yard.wall && new WallFigure(yard.wall);
    for (const object of [
      ...this.figures,
      ...this.grids,
      this.specks,
      this.marks,
      this.trail,
      weather.outlines,
      this.wall,
    ]) {
      if (object) this.add(object);
    }
    this.trail.extend(yard.positionOf(0));
  }

  /** Follows one step of the yard. */
  step(steady: Vector3): void {
    if (this.figures.length === 1) this.trail.extend(this.yard.positionOf(0));
    const winds = this.weather.wind.sample(
      this.motes.flatMap((mote) => mote.toArray()),
      this.yard.time,
    );
    const shares = this.yard.openShares(steady, this.motes);
    for (const [i, mote] of this.motes.entries())
      mote.addScaledVector(new Vector3().fromArray(winds, 3 * i).add(steady), shares[i] * stepSeconds);
  }

  /** `share` is as in `Yard.place`. */
  show(share: number, steady: Vector3, wholePath: boolean): void {
    const { yard, framed } = this;
    this.middle.set(0, 0, 0);
    for (const [i, figure] of this.figures.entries()) {
      yard.place(i, share, figure);
      this.marks.move(i, figure.position);
      this.middle.addScaledVector(figure.position, 1 / this.figures.length);
    }
    this.frame(wholePath);
    const shrink = this.viewRadius / framed.radius;
    this.scale.setScalar(shrink);
    this.position.copy(framed.center).multiplyScalar(-shrink);
    this.marks.visible = shrink < (this.figures.length > 1 ? 0.3 : 0.1);

    for (const [i, grid] of [...this.grids.entries()].reverse()) {
      const step = this.finestStep * 10 ** i;
      grid.position.copy(framed.center).setY(0).divideScalar(step).round().multiplyScalar(step);
      grid.visible = step > framed.radius / 40;
      if (grid.visible) this.gridStep = step;
    }
    this.showMotes();
    this.weather.showAt(yard.time);
    if (!yard.wall) return;
    const free = this.weather.wind.sample(yard.wall.box.getCenter(new Vector3()).toArray(), yard.time);
    this.wall?.showLee(yard, steady, new Vector3().fromArray(free).add(steady));
  }

  /** Takes in all but the farthest twentieth of the bodies, and a wall for as long as they are near it. */
  private frame(wholePath: boolean): void {
    const { framed, middle } = this;
    const distances = this.figures.map(({ position }) => position.distanceTo(middle)).sort((a, b) => a - b);
    framed.set(middle, Math.max(this.viewRadius, 1.15 * distances[Math.floor(0.95 * distances.length)]));
    const box = this.yard.wall?.box;
    if (box) {
      const away = box.distanceToPoint(middle) + box.max.y;
      framed.radius = Math.max(framed.radius, 1.5 * box.max.y + Math.min(away, 10 * box.max.y));
    }
    if (!wholePath) return;
    const path = this.trail.bounds.clone().expandByPoint(middle).getBoundingSphere(new Sphere());
    framed.set(path.center, Math.max(framed.radius, path.radius + this.radius));
  }

  /** A mote that leaves the box around the view comes in at its other side. When the box grows, they spread anew. */
  private showMotes(): void {
    const wanted = 4 * this.framed.radius;
    if (Math.abs(Math.log(wanted / this.reach)) > 0.3) {
      this.reach = wanted;
      for (const [i, mote] of this.motes.entries()) mote.copy(spreadPoint(i)).multiplyScalar(wanted);
    }
    const box = new Box3().setFromCenterAndSize(this.framed.center, new Vector3().setScalar(this.reach));
    const low = box.min.setY(Math.max(box.min.y, 0));
    for (const [i, mote] of this.motes.entries()) {
      mote.sub(mote.clone().sub(low).divideScalar(this.reach).floor().multiplyScalar(this.reach));
      this.specks.move(i, mote);
    }
  }
}
