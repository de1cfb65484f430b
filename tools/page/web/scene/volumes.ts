// The shapes of wind volumes.
import { FrontSide, Group, Mesh, Vector3 } from "three";
import type { Chunk } from "../data/chunks";
import { clamp, sequence } from "../data/series";
import type { Outline } from "../data/types";
import { palette } from "../widgets/colors";
import { swatch } from "../widgets/legend";
import { Funnel, stillFunnels } from "./funnel";
import { hairlines, pairsAlong, ring, strokes } from "./lines";
import { CylinderGeometry, SphereGeometry } from "./release";
import { glassy, matte, Skin } from "./skin";

const solidColor = "#7d8798";
/** More funnels than this stand still, since each that sways is drawn anew in every frame. */
const mostSwaying = 32;

function cylinder({ base, radius, height }: NonNullable<Outline["cylinder"]>): Group {
  const rings = [0, height].map((y) => ring(new Vector3(...base).add(new Vector3(0, y, 0)), radius, 96));
  const posts = sequence(12).flatMap((i) => pairsAlong([rings[0][8 * i], rings[1][8 * i]]));
  return new Group().add(hairlines([...rings.flatMap(pairsAlong), ...posts], palette.grey, 0.5));
}

/** Each is a start and its radius, then an end and its radius. */
function capsuloids(values: number[]): Group {
  const group = new Group();
  const material = Object.assign(glassy(palette.grey, 0.05), { side: FrontSide });
  const ball = new SphereGeometry(1, 24, 16);
  const spine: number[] = [];
  const hoops: number[] = [];
  const many = values.length > 8 * 200;
  for (let at = 0; at < values.length; at += 8) {
    const ends = [at, at + 4].map((end) => ({ center: new Vector3().fromArray(values, end), radius: values[end + 3] }));
    const along = ends[1].center.clone().sub(ends[0].center);
    const tube = new Mesh(new CylinderGeometry(ends[1].radius, ends[0].radius, along.length(), 24, 1, true), material);
    tube.position.copy(ends[0].center).addScaledVector(along, 0.5);
    tube.quaternion.setFromUnitVectors(new Vector3(0, 1, 0), along.normalize());
    spine.push(...pairsAlong(ends.map((end) => end.center)));
    for (const { center, radius } of ends) {
      const hoop = ring(new Vector3(), radius, many ? 12 : 40);
      hoops.push(...pairsAlong(hoop.map((point) => point.applyQuaternion(tube.quaternion).add(center))));
      const cap = new Mesh(ball, material);
      cap.position.copy(center);
      cap.scale.setScalar(radius || 1e-6);
      if (!many) group.add(cap);
    }
    if (!many) group.add(tube);
  }
  // Drawn over all else, since the paths of a larger volume would hide a small one.
  const lines = [hairlines(hoops, palette.white, 0.35), strokes(spine, palette.white, 2.5)];
  for (const line of lines) {
    Object.assign(line.material, { depthTest: false, transparent: true });
    line.renderOrder = 1;
  }
  return group.add(...lines);
}

export class Volumes extends Group {
  private readonly funnels: Funnel[] = [];

  constructor(
    private readonly outlines: Outline[],
    chunk: Chunk<unknown>,
    history: boolean,
  ) {
    super();
    this.add(
      capsuloids(outlines.flatMap((outline) => (outline.capsuloids ? [...chunk.numbers(outline.capsuloids)] : []))),
    );
    for (const outline of outlines) {
      if (outline.cylinder) this.add(cylinder(outline.cylinder));
      if (outline.solid) this.add(new Mesh(new Skin().add(chunk.mesh(outline.solid)).geometry(), matte(solidColor)));
    }
    const funnels = outlines.flatMap((outline) => outline.funnel ?? []);
    if (funnels.length > mostSwaying) this.add(stillFunnels(funnels, chunk));
    else this.funnels = funnels.map(({ radii, centers }) => new Funnel(radii, chunk.numbers(centers), history));
    for (const funnel of this.funnels) this.add(funnel);
  }

  /** `share` runs from 0 to 1 over the time that the page shows. */
  showAt(share: number): void {
    for (const funnel of this.funnels) funnel.showAt(clamp(share, 0, 1));
  }

  legend(): (HTMLElement | false)[] {
    const has = (key: keyof Outline) => this.outlines.some((outline) => outline[key]);
    return [
      has("funnel") &&
        swatch(palette.pink, this.funnels.length > 0 ? "Tornado's centre" : "Tornado's centre at the start", "line"),
      (has("funnel") || has("cylinder")) && swatch(palette.grey, "Volume's edge", "ring"),
      has("capsuloids") && swatch(palette.grey, "Capsuloids", "ring"),
      has("solid") && swatch(solidColor, "Shelter or ground"),
    ];
  }
}
