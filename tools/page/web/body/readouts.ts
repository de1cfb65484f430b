// A body's figures, as text.
import type { Vector3 } from "three";
import type { BodyDetails, BodyRow } from "../data/types";
import { inFrame } from "../scene/axes";
import { lacksMesh, matrixOf } from "../scene/figure";
import { type Child, facts, html, note, section } from "../widgets/dom";
import * as format from "../widgets/format";
import type { Load, Loads } from "./loads";

export function loadFacts(loads: Loads, load: Load): Child[] {
  if (loads.greatestForce === 0) return [note("Air does not push this body while it is at rest.")];
  const newtons = (value: number) => format.si(value, "N");
  return [
    facts(
      ["Drag", newtons(load.drag)],
      ["Lift", newtons(load.lift)],
      ["Side force", newtons(load.side)],
      ["Torque about centre of mass", format.si(load.torque.length(), "N·m")],
      load.force.lengthSq() > 0 && ["Lever of the force", format.length(load.lever.length())],
      ["Drag area", format.area(load.drag / loads.wind.pressure)],
    ),
  ];
}

export function vectorFacts({ frame }: BodyDetails, { wind }: Loads, load: Load): HTMLElement {
  const parts = (vector: Vector3, name: string) => {
    const values = inFrame(frame, vector).map((value) => (Math.abs(value) > 1e-4 * vector.length() ? value : 0));
    return format.triple(values, format.prefixed(vector.length(), name), "; ");
  };
  // In mirrored axes a torque has the other sign.
  const handedness = Math.sign(matrixOf(frame).determinant());
  return facts(
    ["Wind", parts(load.from.clone().multiplyScalar(-wind.speed), "m/s")],
    ["Force", parts(load.force, "N")],
    ["Torque", parts(load.torque.clone().multiplyScalar(handedness), "N·m")],
  );
}

const motions = ["no spin", "slow spin", "even spin", "fast spin", "spin alone"];

export function modelFacts(row: BodyRow, body: BodyDetails): Child[] {
  const { fit, surface, primitives } = body;
  const shape = facts(
    ["Size", format.triple(body.size, format.lengthUnit(Math.max(...body.size)), " × ")],
    ["Area in the air", format.area(body.area)],
    surface && ["Buried area", surface.buried ? format.area(surface.buriedArea) : "none"],
    ["Volume", body.volume > 0 ? format.volume(body.volume) : "none enclosed"],
    fit && ["Triangles", format.count(fit.triangles) + (surface?.reduced ? ", reduced" : "")],
  );
  const model = facts(
    ["Model", body.cells > 0 ? `table of ${body.cells} × ${body.cells} cells a face` : row.model],
    ["Law", body.law],
    ["Size in the bank", format.bytes(row.bytes)],
    ...(fit?.errors ?? []).map((error, i): [string, string] => [`Error, ${motions[i]}`, format.percent(error)]),
  );
  const parts = primitives.map(({ kind, medium, controls }): [string, string] => [
    kind,
    [`in ${medium}`, ...controls].join(" · "),
  ]);
  return [
    section(
      "Shape",
      shape,
      lacksMesh(body) &&
        note("A bank holds no meshes. To see the surface and its pressure, use ", html("code", {}, "bake --html"), "."),
      surface && !surface.pressure && note("Its forces were measured whole, so the pressure on it is not known."),
    ),
    primitives.length > 0 &&
      section("Primitives", facts(...parts), note("Controls stand at 0, and the water is still.")),
    section("Model", model, fit && note(`Why this model: ${fit.reason}.`)),
  ];
}
