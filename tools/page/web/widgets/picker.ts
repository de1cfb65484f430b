import type { BodyRow, Report } from "../data/types";
import type { Links, Tab } from "../links";
import { searchField } from "./controls";
import { html, note, tail } from "./dom";
import { LongList } from "./long_list";

export interface Pick {
  index: number;
  name: string;
  href: string;
  remark: string;
}

/** The list at the side of a view, from which one thing is chosen. */
export class Picker {
  readonly element: HTMLElement;
  private readonly list: LongList<Pick>;
  private chosen: Pick | undefined;

  constructor(
    prompt: string,
    private readonly picks: Pick[],
  ) {
    const search = searchField(prompt, () => {
      const wanted = search.value.toLowerCase();
      this.list.show(picks.filter((pick) => pick.name.toLowerCase().includes(wanted)));
    });
    const rowOf = (pick: Pick) => {
      const link = { href: pick.href, title: pick.name, "aria-current": String(pick === this.chosen) };
      return html("a", link, tail(pick.name), html("small", {}, pick.remark));
    };
    this.list = new LongList(rowOf, note("Nothing has that name."));
    this.list.show(picks);
    this.element = html("aside", "picker", search, this.list.element);
  }

  /** Marks the entry with this index, or else the last one marked, or else the first. Returns its index. */
  choose(index: number | undefined): number {
    this.chosen = this.picks.find((pick) => pick.index === index) ?? this.chosen ?? this.picks[0];
    this.list.reveal(this.chosen);
    return this.chosen.index;
  }
}

export function bodyPicker(
  { bodies }: Report,
  links: Links,
  tab: Tab,
  remarkOn: (row: BodyRow, index: number) => string,
): Picker {
  const picks = bodies.map((row, index) => ({
    index,
    name: row.name,
    href: links.to(tab, index),
    remark: remarkOn(row, index),
  }));
  // Pieces and nodes come last, or one wall would bury everything else.
  picks.sort((a, b) => Number(bodies[a.index].role !== "whole") - Number(bodies[b.index].role !== "whole"));
  return new Picker("Find a body", picks);
}
