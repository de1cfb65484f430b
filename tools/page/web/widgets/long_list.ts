import { sequence } from "../data/series";
import { html, onResize, setChildren } from "./dom";

const rowHeight = 30;

/** A scrolling list that makes only the rows in sight, so that its length costs nothing. */
export class LongList<Item> {
  readonly element: HTMLElement;
  private readonly rows = html("div");
  private items: Item[] = [];
  private drawn = "";

  constructor(
    private readonly rowOf: (item: Item) => HTMLElement,
    private readonly empty: HTMLElement,
  ) {
    this.element = html("div", "long-list", this.rows);
    this.element.addEventListener("scroll", () => this.draw());
    onResize(this.element, () => this.draw());
  }

  show(items: Item[]): void {
    this.items = items;
    this.rows.style.height = items.length > 0 ? `${items.length * rowHeight}px` : "100%";
    this.element.scrollTop = 0;
    this.drawn = "";
    this.draw();
  }

  /** Makes the rows again, with this item among them. */
  reveal(item: Item): void {
    const top = this.items.indexOf(item) * rowHeight;
    const { scrollTop, clientHeight } = this.element;
    if (top >= 0 && (top < scrollTop || top + rowHeight > scrollTop + clientHeight))
      this.element.scrollTop = top - clientHeight / 2;
    this.drawn = "";
    this.draw();
  }

  private draw(): void {
    const spare = 5;
    const first = Math.max(Math.floor(this.element.scrollTop / rowHeight) - spare, 0);
    const end = Math.min(first + Math.ceil(this.element.clientHeight / rowHeight) + 2 * spare, this.items.length);
    if (this.drawn === `${first} ${end}`) return;
    this.drawn = `${first} ${end}`;
    this.rows.style.paddingTop = `${first * rowHeight}px`;
    const rows = sequence(Math.max(end - first, 0)).map((i) => this.rowOf(this.items[first + i]));
    setChildren(this.rows, ...rows, this.items.length === 0 && this.empty);
  }
}
