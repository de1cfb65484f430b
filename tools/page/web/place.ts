// Where a reader is within a view, so that they find it again after another view or a new bake.
import { Stage } from "./scene/stage";

type Control = HTMLInputElement | HTMLSelectElement;

export interface Place {
  pressed: string[];
  controls: { label: string; nth: number; value: string | boolean }[];
  scrolls: number[];
  camera: number[] | undefined;
  kept: Map<string, unknown>;
}

/** What views keep by themselves from one bake to the next. Controls below a `data-kept` are left to them. */
export const kept: Place["kept"] = history.state?.place?.kept ?? new Map();

const scrollersIn = (main: Element) => [main, ...main.querySelectorAll(".long-list, .panel, .problems")];
const buttonsIn = (main: Element) => [...main.querySelectorAll<HTMLElement>(".choice button, .head button")];
const labelOf = (control: Control) => control.getAttribute("aria-label") ?? control.closest("label")?.textContent ?? "";
const controlsIn = (main: Element, label: string) =>
  [...main.querySelectorAll<Control>("input, select")].filter((control) => labelOf(control) === label);
const stateOf = (control: Control) =>
  control.type === "checkbox" && "checked" in control ? control.checked : control.value;

export function scrollsOf(main: Element): number[] {
  return scrollersIn(main).map((scroller) => scroller.scrollTop);
}

export function restoreScrolls(main: Element, scrolls: number[]): void {
  for (const [i, scroller] of scrollersIn(main).entries()) scroller.scrollTop = scrolls[i] ?? 0;
}

/** What the reader has not touched takes its value from the bake, and so follows a new one. */
export function noteTouches(main: Element): void {
  for (const kind of ["input", "change"])
    main.addEventListener(kind, ({ target }) => (target as Element).setAttribute("data-touched", ""), true);
}

export function placeOf(main: Element): Place {
  // A slider may have been moved through its view's handles.
  const set = [...main.querySelectorAll<Control>("[data-touched], input[type=range]")].filter(
    (control) => !control.closest("[data-kept]"),
  );
  return {
    pressed: buttonsIn(main).flatMap((button) => {
      // A column is pressed twice for its other order.
      const presses = button.getAttribute("aria-pressed") === "true" ? 1 : Number(button.dataset.presses ?? 0);
      return Array(presses).fill(button.textContent);
    }),
    controls: set.map((control) => {
      const label = labelOf(control);
      return { label, nth: controlsIn(main, label).indexOf(control), value: stateOf(control) };
    }),
    scrolls: scrollsOf(main),
    camera: Stage.within(main)?.viewpoint,
    kept,
  };
}

/** `settled` waits for whatever the last change has started. */
export async function restorePlace(main: Element, place: Place, settled: () => Promise<void>): Promise<void> {
  for (const text of place.pressed) {
    buttonsIn(main)
      .find((button) => button.textContent === text && button.getAttribute("aria-pressed") !== "true")
      ?.click();
    await settled();
  }
  for (const { label, nth, value } of place.controls) {
    const control = controlsIn(main, label)[nth];
    if (!control || stateOf(control) === value) continue;
    if (control instanceof HTMLSelectElement && ![...control.options].some((option) => option.value === value))
      continue;
    Object.assign(control, typeof value === "boolean" ? { checked: value } : { value });
    for (const kind of ["input", "change"]) control.dispatchEvent(new Event(kind));
    await settled();
  }
  restoreScrolls(main, place.scrolls);
  const stage = Stage.within(main);
  if (stage && place.camera) stage.viewpoint = place.camera;
}
