// The part of the address after #, which names a view and what it shows: #bodies/props%2Fcrate.
import type { Report } from "./data/types";

export type Tab = "summary" | "flight" | "bodies" | "pieces" | "wind";

/** Keys for a list of things. Two banks of one bake may use one name, so a repeat gets a number. */
class Keys {
  private readonly keys: string[];
  private readonly indices = new Map<string, number>();

  constructor(things: { name: string }[]) {
    this.keys = things.map(({ name }, index) => {
      const key = encodeURIComponent(name) + (this.indices.has(encodeURIComponent(name)) ? `/${index}` : "");
      this.indices.set(key, index);
      return key;
    });
  }

  keyOf(index: number): string {
    return this.keys[index];
  }

  find(key: string): number | undefined {
    return this.indices.get(key);
  }
}

export class Links {
  private readonly keys: Partial<Record<string, Keys>>;

  constructor(report: Report) {
    this.keys = { bodies: new Keys(report.bodies), pieces: new Keys(report.assets), wind: new Keys(report.scenes) };
  }

  to(tab: Tab, index: number): string {
    return `#${tab}/${this.keys[tab]?.keyOf(index) ?? ""}`;
  }

  current(): { tab: string; index: number | undefined } {
    const [tab, ...key] = location.hash.slice(1).split("/");
    return { tab, index: this.keys[tab]?.find(key.join("/")) };
  }
}

export interface View {
  readonly element: HTMLElement;
  /** Without an index it shows what it showed last, or its first thing. */
  open(index: number | undefined): Promise<void>;
}
