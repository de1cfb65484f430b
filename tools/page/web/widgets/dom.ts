// Builds elements. A string child becomes a text node, so no name from a file is ever read as markup.

export type Child = Node | string | null | undefined | false;
type Attributes = Record<string, string | number>;

export function setChildren(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function setAttributes(element: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
}

function filled<Made extends Element>(element: Made, attributes: Attributes | string, children: Child[]): Made {
  setAttributes(element, typeof attributes === "string" ? { class: attributes } : attributes);
  setChildren(element, ...children);
  return element;
}

/** A string in place of the attributes is the class. */
export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes | string = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return filled(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function section(title: string, ...children: Child[]): HTMLElement {
  return html("section", {}, html("h3", {}, title), ...children);
}

export function note(...children: Child[]): HTMLElement {
  return html("p", "note", ...children);
}

/** A name that loses its start if it is too long, since the end of a path tells more. */
export function tail(name: string): HTMLElement {
  return html("span", "tail", html("bdi", {}, name));
}

export function blank(title: string, text: string): HTMLElement {
  return html("div", "blank", html("strong", {}, title), html("span", {}, text));
}

export type Fact = [label: Child, value: Child] | false | null;

export function facts(...rows: Fact[]): HTMLElement {
  return html("dl", "facts", ...rows.flatMap((row) => (row ? [html("dt", {}, row[0]), html("dd", {}, row[1])] : [])));
}

/** Calls `move` from a press on the element until its release. */
export function onDrag(element: Element, move: (event: PointerEvent) => void): void {
  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture((event as PointerEvent).pointerId);
    event.preventDefault();
    move(event as PointerEvent);
  });
  element.addEventListener("pointermove", (event) => {
    if (element.hasPointerCapture((event as PointerEvent).pointerId)) move(event as PointerEvent);
  });
}

/** Calls `resized` whenever the element is on show at a new size. */
export function onResize(element: Element, resized: (width: number, height: number) => void): void {
  new ResizeObserver(() => {
    if (element.clientWidth > 0 && element.clientHeight > 0) resized(element.clientWidth, element.clientHeight);
  }).observe(element);
}
