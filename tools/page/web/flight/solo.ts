// One body: its path, and its poses along the way as a strobe would catch them.
import { type BufferGeometry, Group, InstancedMesh, Mesh, Vector3 } from "three";
import type { Body } from "../data/chunks";
import { sequence } from "../data/series";
import type { Flight } from "../data/types";
import { figureOf, lacksMesh, radiusOf } from "../scene/figure";
import { floorGrid, hairlines, pairsAlong, strokes } from "../scene/lines";
import { glassy, matte } from "../scene/skin";
import type { Stage } from "../scene/stage";
import { palette } from "../widgets/colors";
import { toggle } from "../widgets/controls";
import { type Child, html } from "../widgets/dom";
import { length, number, roundStep } from "../widgets/format";
import { swatch } from "../widgets/legend";
import { type Cast, Follower, poseOf } from "./cast";
import type { Tracks } from "./tracks";

const mostPoses = 600;

export class Solo implements Cast {
  readonly object = new Group();
  readonly shots = [
    { label: "Whole path", take: (stage: Stage) => this.watch(stage, false) },
    { label: "Follow", take: (stage: Stage) => this.watch(stage, true) },
  ];
  private readonly figure: Mesh;
  private readonly strobe: InstancedMesh;
  private readonly path: Vector3[];
  private readonly gridStep: number;
  private readonly follower = new Follower();
  private readonly halo = html("span", "marker halo");
  private size = 1;

  constructor(
    flight: Flight,
    private readonly tracks: Tracks,
    private readonly body: Body,
  ) {
    const [x, y, z] = flight.flyers[0].pivot;
    const shape: BufferGeometry = figureOf(body).geometry().translate(-x, -y, -z);
    this.figure = Object.assign(new Mesh(shape, matte(palette.orange)), { matrixAutoUpdate: false });
    this.strobe = Object.assign(new InstancedMesh(shape.clone(), glassy(palette.white, 0.3), mostPoses), {
      frustumCulled: false,
    });
    this.path = sequence(tracks.times.length).map((frame) => tracks.position(0, frame));

    const room = tracks.bounds.clone().expandByScalar(radiusOf(body.json));
    const margin = new Vector3(1, 0, 1).multiplyScalar(room.getSize(new Vector3()).length() / 5);
    const floor = floorGrid(room.min.clone().sub(margin), room.max.clone().add(margin));
    this.gridStep = floor.step;
    const shadow = hairlines(pairsAlong(this.path.map((point) => point.clone().setY(room.min.y))), palette.sky, 0.4);
    this.object.add(floor.grid, shadow, strokes(pairsAlong(this.path), palette.sky, 1.5), this.strobe, this.figure);
  }

  showAt(frame: number, stage: Stage): void {
    this.figure.matrix.copy(poseOf(this.tracks, 0, frame, this.size));
    this.follower.moveTo(this.tracks.position(0, frame), stage);
  }

  controls(redraw: () => void): Child[] {
    return [
      toggle("Poses along the path", true, (checked) => {
        this.strobe.visible = checked;
        redraw();
      }),
    ];
  }

  legend(): Child[] {
    const drawn = [
      lacksMesh(this.body.json) ? "The body's bounds" : "The body",
      this.size > 1 && `${number(this.size)}× life size`,
    ];
    return [
      swatch(palette.orange, drawn.filter(Boolean).join(", ")),
      swatch(palette.sky, "Path of its centre of mass", "line"),
      html("span", {}, `Grid ${length(this.gridStep)}`),
    ];
  }

  private watch(stage: Stage, following: boolean): void {
    const radius = radiusOf(this.body.json);
    const extent = this.tracks.bounds.getSize(new Vector3());
    const reach = extent.length() / 2;
    this.follower.active = following;
    this.halo.hidden = following;
    stage.pin(this.halo, this.follower.place);
    // From afar a body at its own size would be lost.
    this.size = following ? 1 : Math.max(roundStep(reach / radius / 20 || 1), 1);
    const side = extent.x >= extent.z ? new Vector3(0.3, 0.3, 1) : new Vector3(1, 0.3, 0.3);
    if (following) stage.look(this.follower.place, 3.5 * radius, side.setY(0.7));
    else stage.look(this.tracks.bounds.getCenter(new Vector3()), 1.15 * reach + 2 * radius * this.size, side);

    const steps = this.path.slice(1).map((point, i) => point.distanceTo(this.path[i]));
    const gap = Math.max(1.8 * radius * this.size, steps.reduce((sum, step) => sum + step, 0) / (mostPoses - 1));
    let poses = 0;
    let travelled = 0;
    for (const [frame, step] of steps.entries()) {
      for (; poses < mostPoses && poses * gap < travelled + step; ++poses)
        this.strobe.setMatrixAt(poses, poseOf(this.tracks, 0, frame + (poses * gap - travelled) / step, this.size));
      travelled += step;
    }
    this.strobe.count = poses;
    this.strobe.instanceMatrix.needsUpdate = true;
  }
}
