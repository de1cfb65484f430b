// Follows `bake --watch`, which writes the newest page's stamp into a script beside it.
import type { Report } from "./data/types";
import { type Place, placeOf } from "./place";
import { html, note } from "./widgets/dom";
import { problemList } from "./widgets/problems";

/** Says above every view what is wrong with the last save, since the views go on with what was baked before it. */
function showErrors({ problems }: Report, main: Element): void {
  const errors = problems.filter(({ level, asset }) => level === "failure" || asset === null);
  if (errors.length === 0) return;
  const failed = errors.some(({ level }) => level === "failure");
  const list = problemList(errors);
  main.before(
    html(
      "div",
      { class: "last-save", role: "alert" },
      failed && note("This shows the last good bake of what failed. Fix the error, and save again."),
      list,
    ),
  );
}

export function followBakes(report: Report, main: Element): void {
  if (!report.stamp) return;
  showErrors(report, main);
  awaitNext(report.stamp, main);
}

function awaitNext(stamp: string, main: Element): void {
  const script = html("script", { src: `${location.pathname}.js?${Date.now()}` });
  const done = () => {
    script.remove();
    const newest = (globalThis as { aerobakeStamp?: string }).aerobakeStamp ?? stamp;
    // A copy of the page may lie beside another's stamp, so each is tried once.
    if (newest === stamp || newest === history.state?.tried) return void setTimeout(() => awaitNext(stamp, main), 400);
    history.replaceState({ tried: newest, place: placeOf(main) }, "");
    location.reload();
  };
  script.addEventListener("load", done);
  script.addEventListener("error", () => script.remove());
  document.head.append(script);
}

/** Where the reader was before the page loaded a new bake. It is given once. */
export function takePlace(): Place | undefined {
  const { place, tried } = history.state ?? {};
  history.replaceState({ tried }, "");
  return place;
}
