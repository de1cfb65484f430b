// Keeps the keyboard's place when a new address takes the focused element off the page.

export class FocusKeeper {
  /** What had the focus when the reader left each address. */
  private readonly left = new Map<string, HTMLElement>();
  private last: HTMLElement | undefined;
  private address: string | undefined;

  constructor(private readonly main: HTMLElement) {
    main.tabIndex = -1;
    document.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLElement) this.last = target;
    });
  }

  /** Before the page changes. */
  leave(): void {
    if (this.address !== undefined && this.last) this.left.set(this.address, this.last);
  }

  /** After it has changed. A focus that has survived stays where it is, and a page that has just opened takes none. */
  arrive(address: string): void {
    const isFirst = this.address === undefined;
    this.address = address;
    if (isFirst || document.activeElement !== document.body) return;
    const before = this.left.get(address);
    const chosen = this.main.querySelector<HTMLElement>('.picker [aria-current="true"]');
    for (const element of [before, before && this.twinOf(before), chosen, this.main]) {
      element?.focus({ preventScroll: true });
      if (document.activeElement === element) return;
    }
  }

  /** The link or the field that a view has made in the place of an old one. */
  private twinOf(old: HTMLElement): HTMLElement | undefined {
    const keyOf = (element: Element) =>
      JSON.stringify([element.getAttribute("href"), element.getAttribute("aria-label"), element.textContent]);
    const key = keyOf(old);
    // A label in the 3D view may repeat a link of the panel, which comes later.
    return [...this.main.querySelectorAll<HTMLElement>(old.localName)].reverse().find((other) => keyOf(other) === key);
  }
}
