import { Vector3 } from "three";
import { facts, html, note, section, setChildren, tail } from "../widgets/dom";
import { length, number, percent, speed } from "../widgets/format";
import { LongList } from "../widgets/long_list";
import type { Member } from "./subject";
import type { Yard } from "./yard";

/** Each body's speed and spin. */
export class Readings {
  private readonly content = html("div");
  readonly element = section("Motion", this.content);
  private readonly list = new LongList((body: number) => this.rowOf(body), note("It has no pieces."));
  private members: Member[] = [];
  private yard: Yard | undefined;
  private origin = new Vector3();

  begin(members: Member[], yard: Yard): void {
    this.members = members;
    this.yard = yard;
    this.origin = yard.positionOf(0);
    this.content.className = members.length > 1 ? "listed" : "";
    if (members.length > 1) setChildren(this.content, this.list.element);
    this.list.show(members.length > 1 ? [...members.keys()] : []);
  }

  update(): void {
    if (!this.yard) return;
    this.list.forEachRow((row, body) => row.lastChild?.replaceWith(this.motionOf(body)));
    if (this.members.length > 1) return;
    const { height, speed: pace, spin, descent, openShare } = this.yard.motionOf(0);
    const rows = facts(
      ["Height", length(settled(height, 1e-6))],
      ["From its start", length(settled(this.yard.positionOf(0).sub(this.origin).setY(0).length(), 1e-4))],
      ["Speed", speed(settled(pace, 1e-3))],
      [descent < -1e-3 ? "Rising" : "Sinking", speed(settled(Math.abs(descent), 1e-3))],
      ["Spin", `${number(settled(spin, 1e-3))} rad/s`],
      Boolean(this.yard.wall) && this.yard.steps > 0 && ["Wind that reaches it", percent(openShare)],
    );
    setChildren(this.content, rows);
  }

  private rowOf(body: number): HTMLElement {
    const { name, node } = this.members[body].row;
    return html("div", { title: name }, tail(node || name), this.motionOf(body));
  }

  private motionOf(body: number): HTMLElement {
    const motion = this.yard?.motionOf(body);
    return html("small", {}, motion && `${motion.speed.toFixed(1)} m/s · ${motion.spin.toFixed(1)} rad/s`);
  }
}

/** A body at rest keeps what rounding leaves. */
function settled(value: number, least: number): number {
  return value < least ? 0 : value;
}
