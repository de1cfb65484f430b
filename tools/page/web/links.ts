// The part of the address after #, which names a view and what it shows: #bodies/props/crate.
import type { Report } from "./data/types";

export type Tab = "summary" | "flight" | "bodies" | "pieces" | "wind" | "sandbox";

/**
 * Keys for a list of things. Two banks of one bake may use one name, so a repeat gets a number. An alias finds its
 * thing too.
 */
class Keys {
  private readonly keys: string[];
  private readonly indices = new Map<string, number>();

  constructor(things: { name: string; alias?: string }[]) {
    this.keys = things.map(({ name }, index) => {
      const key = this.indices.has(name) ? `${name}?${index}` : name;
      this.indices.set(key, index);
      return key;
    });
    for (const [index, { alias }] of things.entries()) {
      if (alias !== undefined && !this.indices.has(alias)) this.indices.set(alias, index);
    }
  }

  keyOf(index: number): string {
    return this.keys[index].split("/").map(encodeURIComponent).join("/");
  }

  find(key: string): number | undefined {
    return this.indices.get(key);
  }
}

/** A name may be typed as the page prints it, with a bare % in it. */
function decoded(text: string): string {
  return text.replace(/(%[0-9a-f]{2})+/gi, (run) => {
    try {
      return decodeURIComponent(run);
    } catch {
      return run;
    }
  });
}

export class Links {
  private readonly keys: Partial<Record<string, Keys>>;

  constructor(private readonly report: Report) {
    const { assets, bodies, scenes } = report;
    const ofBodies = new Keys(bodies);
    this.keys = {
      summary: new Keys(assets),
      bodies: ofBodies,
      sandbox: ofBodies,
      pieces: new Keys([...assets, ...bodies]),
      wind: new Keys(scenes),
    };
  }

  to(tab: Tab, index: number | undefined): string {
    return index === undefined ? `#${tab}` : `#${tab}/${this.keys[tab]?.keyOf(index)}`;
  }

  /** In the view of pieces, bodies are numbered after the assets. */
  toPiece(body: number): string {
    return this.to("pieces", this.report.assets.length + body);
  }

  current(): { tab: string; name: string; index: number | undefined } {
    const [tab, ...key] = location.hash.slice(1).split("/");
    const name = decoded(key.join("/"));
    return { tab, name, index: this.keys[tab]?.find(name) };
  }
}

export interface View {
  readonly element: HTMLElement;
  /** Without an index that it can show, it shows what it showed last, or its first thing. Gives the index shown. */
  open(index: number | undefined): Promise<number | undefined>;
}
