// A 3D view that the reader can orbit. It draws only when something has changed.
import {
  Color,
  DirectionalLight,
  Group,
  HemisphereLight,
  Mesh,
  type Object3D,
  PerspectiveCamera,
  Raycaster,
  Scene,
  Vector2,
  Vector3,
} from "three";
import { OrbitControls } from "three/examples/jsm/controls/OrbitControls.js";
import { LineMaterial } from "three/examples/jsm/lines/LineMaterial.js";
import type { Frame } from "../data/types";
import { blank, type Child, html, onResize, setChildren } from "../widgets/dom";
import { AxesBadge } from "./axes";
import { keyHelp, steer } from "./keys";
import { fullLight, rendererFor } from "./release";

/** Empties a group, and frees what its objects held. */
export function discard(group: Object3D): void {
  group.traverse((object) => {
    const { geometry, material } = object as Partial<Mesh>;
    for (const resource of [geometry, material].flat()) resource?.dispose();
  });
  for (const child of [...group.children].reverse()) group.remove(child);
}

const stages = new WeakMap<Element, Stage>();

export class Stage {
  readonly element = html("div", "stage");
  readonly canvas = html("canvas", { tabindex: 0, role: "application", "aria-label": `3D view. ${keyHelp}` });
  readonly content = new Group();
  readonly camera = new PerspectiveCamera(30);
  private readonly scene = new Scene();
  private readonly renderer = rendererFor(this.canvas);
  private readonly controls = new OrbitControls(this.camera, this.canvas);
  private readonly axes = new AxesBadge();
  private readonly pins = new Map<HTMLElement, Vector3>();
  private readonly pinned = html("div", "pins");
  private readonly heading = html("div", "heading");
  private readonly legend = html("div", "legend");
  private readonly size = new Vector2(1, 1);
  /** What the view looks at until the reader pans. */
  private readonly home = new Vector3();
  /** Where the camera starts, measured from `home`. */
  private readonly start = new Vector3();
  private depth = 1;
  private pending = false;

  static within(parent: Element): Stage | undefined {
    return stages.get(parent.querySelector(".stage") ?? parent);
  }

  constructor() {
    stages.set(this.element, this);
    // The controls focus it on each press, and a page that scrolled then would move under the pointer.
    this.canvas.focus = () => HTMLElement.prototype.focus.call(this.canvas, { preventScroll: true });
    const light = new DirectionalLight(0xffffff, 0.38 * fullLight);
    light.position.set(0.15, 0.5, 1);
    this.camera.add(light, light.target);
    this.scene.add(this.camera, this.content, new HemisphereLight(0xffffff, 0x8d94a6, 0.76 * fullLight));
    this.scene.background = new Color("#0f141c");
    this.controls.screenSpacePanning = true;
    this.controls.enableKeys = false;
    this.controls.addEventListener("change", () => this.redraw());
    if (!this.renderer) {
      const remedy = "Turn on hardware acceleration in the browser's settings. The figures and charts work without it.";
      this.element.append(blank("The 3D view needs WebGL", remedy), this.heading);
      return;
    }
    const help = html("p", { class: "keys", "aria-hidden": "true" }, keyHelp);
    this.element.append(this.canvas, this.pinned, this.heading, this.legend, this.axes.element, help);
    this.canvas.addEventListener("keydown", (event) => this.onKey(event));
    this.canvas.addEventListener("webglcontextrestored", () => this.redraw());
    onResize(this.element, (width, height) => {
      this.size.set(width, height);
      this.renderer?.setPixelRatio(Math.min(devicePixelRatio, 2));
      this.renderer?.setSize(width, height, false);
      this.draw();
    });
  }

  /** Empties it for a new subject. Nothing will lie further than `depth` from what is looked at. */
  reset(frame: Frame, depth: number): void {
    discard(this.content);
    this.pins.clear();
    this.pinned.replaceChildren();
    this.axes.frame = frame;
    this.depth = depth;
    this.redraw();
  }

  add(...objects: Object3D[]): void {
    for (const object of objects) this.content.add(object);
  }

  /** Keeps an element over a point, which may be moved later. */
  pin(element: HTMLElement, point: Vector3): void {
    this.pins.set(element, point);
    this.pinned.append(element);
  }

  setHeading(title: string, remark: string, ...controls: Child[]): void {
    setChildren(this.heading, html("div", {}, html("h2", { title }, title), html("p", {}, remark)), ...controls);
  }

  setLegend(...entries: Child[]): void {
    setChildren(this.legend, ...entries);
  }

  /** Fits a ball in view, seen from the direction `from`. */
  look(center: Vector3, radius: number, from = this.camera.position.clone().sub(this.controls.target)): void {
    const distance = radius / Math.sin((this.camera.fov * Math.PI) / 360);
    this.camera.position.copy(from).setLength(distance).add(center);
    this.controls.target.copy(center);
    this.home.copy(center);
    this.start.copy(this.camera.position).sub(center);
    this.controls.update();
    this.redraw();
  }

  /** Moves the camera along with what it looks at. */
  carry(by: Vector3): void {
    this.camera.position.add(by);
    this.controls.target.add(by);
    this.home.add(by);
  }

  /** The camera and its target, as the reader has moved them. */
  get viewpoint(): number[] {
    return [this.camera.position, this.controls.target].flatMap((point) => point.clone().sub(this.home).toArray());
  }

  set viewpoint(values: number[]) {
    this.camera.position.fromArray(values).add(this.home);
    this.controls.target.fromArray(values, 3).add(this.home);
    this.controls.update();
  }

  rayAt(event: MouseEvent): Raycaster {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const caster = new Raycaster();
    const point = { x: (2 * (event.clientX - left)) / width - 1, y: 1 - (2 * (event.clientY - top)) / height };
    caster.setFromCamera(point, this.camera);
    return caster;
  }

  redraw(): void {
    if (this.pending) return;
    this.pending = true;
    requestAnimationFrame(() => {
      this.pending = false;
      this.draw();
    });
  }

  private onKey(event: KeyboardEvent): void {
    // With these, the same keys zoom the page or go back.
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Home") this.viewpoint = [...this.start.toArray(), 0, 0, 0];
    else if (!steer(event, this.camera, this.controls.target)) return;
    event.preventDefault();
    this.controls.update();
    this.redraw();
  }

  private draw(): void {
    const { camera, size } = this;
    const distance = camera.position.distanceTo(this.controls.target);
    camera.near = distance / 50;
    camera.far = 2 * (distance + this.depth);
    camera.aspect = size.x / size.y;
    camera.zoom = Math.min(0.88 * camera.aspect, 1);
    camera.updateProjectionMatrix();
    this.content.traverse((object) => {
      if (object instanceof Mesh && object.material instanceof LineMaterial) object.material.resolution = size;
    });
    this.renderer?.render(this.scene, camera);
    this.axes.draw(camera);
    for (const [element, point] of this.pins) {
      const { x, y, z } = new Vector3().copy(point).project(camera);
      element.style.visibility = Math.abs(z) < 1 ? "" : "hidden";
      element.style.left = `${50 + 50 * x}%`;
      element.style.setProperty("--across", element.style.left);
      element.style.top = `${50 - 50 * y}%`;
    }
  }
}
