// Opens the report, and shows the view that the address names.
import { SummaryView } from "./bake/view";
import { BodyView } from "./body/view";
import { loadChunk } from "./data/chunks";
import type { Report } from "./data/types";
import { FlightView } from "./flight/view";
import { Links, type Tab, type View } from "./links";
import { PiecesView } from "./pieces/view";
import { blank, html } from "./widgets/dom";
import { WindView } from "./wind/view";

interface Page {
  tab: Tab;
  label: string;
  present: boolean;
  Kind: new (report: Report, links: Links) => View;
  view?: View;
}

function pagesOf(report: Report): Page[] {
  const flight = report.kind === "flight";
  const pages: Page[] = [
    { tab: "summary", label: report.kind === "bake" ? "Bake" : "Bank", present: !flight, Kind: SummaryView },
    { tab: "flight", label: "Flight", present: flight, Kind: FlightView },
    { tab: "bodies", label: "Bodies", present: report.bodies.length > 0, Kind: BodyView },
    { tab: "pieces", label: "Pieces", present: report.assets.some((asset) => asset.pieces), Kind: PiecesView },
    { tab: "wind", label: "Wind", present: report.scenes.length > 0, Kind: WindView },
  ];
  return pages.filter((page) => page.present);
}

function fail(error: unknown): void {
  const cause = error instanceof Error ? error.message : String(error);
  const main = document.querySelector("main");
  main?.replaceChildren(blank("This report cannot be shown", cause));
  main?.setAttribute("aria-busy", "false");
  console.error(error);
}

async function start(): Promise<void> {
  if (!("DecompressionStream" in window)) throw new Error("It needs Chrome 86, Firefox 113, Safari 16.4 or later.");
  const report = (await loadChunk<Report>("index")).json;
  const links = new Links(report);
  const pages = pagesOf(report);
  const tabs = pages.map((page) => html("a", { href: `#${page.tab}` }, page.label));
  document.title = `${report.title} – aerobake`;
  document
    .querySelector("header")
    ?.append(
      html("h1", { title: report.title }, report.title),
      html("nav", {}, ...tabs),
      html("small", {}, report.baker),
    );

  const main = document.querySelector("main");
  const show = async () => {
    const { tab, index } = links.current();
    const page = pages.find((candidate) => candidate.tab === tab) ?? pages[0];
    for (const [i, link] of tabs.entries()) link.setAttribute("aria-current", pages[i] === page ? "page" : "false");
    page.view ??= new page.Kind(report, links);
    if (!page.view.element.isConnected) main?.replaceChildren(page.view.element);
    main?.setAttribute("aria-busy", "true");
    await page.view.open(index);
    main?.setAttribute("aria-busy", "false");
  };
  // One at a time, so that a slow body cannot replace the one that was asked for after it.
  let shown = show();
  window.addEventListener("hashchange", () => {
    shown = shown.then(show, show).catch(fail);
  });
  await shown;
}

document.addEventListener("DOMContentLoaded", () => start().catch(fail));
