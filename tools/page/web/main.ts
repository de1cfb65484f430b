// Opens the report, and shows the view that the address names.
import { SummaryView } from "./bake/view";
import { BodyView } from "./body/view";
import { loadChunk } from "./data/chunks";
import type { Report } from "./data/types";
import { FlightView } from "./flight/view";
import { FocusKeeper } from "./focus";
import { Links, type Tab, type View } from "./links";
import { PiecesView } from "./pieces/view";
import { noteTouches, restorePlace, restoreScrolls, scrollsOf } from "./place";
import { SandboxView } from "./sandbox/view";
import { followBakes, takePlace } from "./watch";
import { enqueue, fail, settled } from "./widgets/busy";
import { html } from "./widgets/dom";
import { WindView } from "./wind/view";

interface Page {
  tab: Tab;
  label: string;
  present: boolean;
  Kind: new (report: Report, links: Links) => View;
  view?: View;
  scrolls?: number[];
}

function pagesOf(report: Report): Page[] {
  const flight = report.kind === "flight";
  const pages: Page[] = [
    { tab: "summary", label: report.kind === "bake" ? "Bake" : "Bank", present: !flight, Kind: SummaryView },
    { tab: "flight", label: "Flight", present: flight, Kind: FlightView },
    { tab: "bodies", label: "Bodies", present: report.bodies.length > 0, Kind: BodyView },
    { tab: "pieces", label: "Pieces", present: report.assets.some((asset) => asset.pieces), Kind: PiecesView },
    { tab: "wind", label: "Wind", present: report.scenes.length > 0, Kind: WindView },
    { tab: "sandbox", label: "Sandbox", present: report.bodies.length > 0, Kind: SandboxView },
  ];
  return pages.filter((page) => page.present);
}

class Navigator {
  private readonly links: Links;
  private readonly pages: Page[];
  private readonly notice = html("p", { class: "notice", role: "alert" });
  private readonly focus: FocusKeeper;
  private page: Page | undefined;

  constructor(
    private readonly report: Report,
    private readonly main: HTMLElement,
  ) {
    this.links = new Links(report);
    this.focus = new FocusKeeper(main);
    this.pages = pagesOf(report);
    const tabs = html("nav", {}, ...this.pages.map(({ tab, label }) => html("a", { href: `#${tab}` }, label)));
    const title = html("h1", { title: report.title }, report.title);
    document.querySelector("header")?.append(title, tabs, html("small", {}, report.baker));
    main.before(this.notice);
  }

  /** Shows what the address names, and then makes the address name what is shown. */
  async show(): Promise<void> {
    const { hash } = location;
    const { tab, name, index } = this.links.current();
    const page = this.pages.find((candidate) => candidate.tab === tab) ?? this.pages[0];
    this.focus.leave();
    const shown = await this.enter(page).open(page.tab === tab ? index : undefined);
    this.notice.textContent = "";
    if (tab && page.tab !== tab) this.notice.textContent = `This page has no view “${tab}”.`;
    else if (name && (index === undefined || shown !== index))
      this.notice.textContent = `“${name}” is not among what ${page.label} shows. Check the name, or find it in the list.`;
    const address = this.links.to(page.tab, shown);
    if (location.hash === hash) history.replaceState(history.state, "", address);
    this.focus.arrive(address);
  }

  private enter(page: Page): View {
    page.view ??= new page.Kind(this.report, this.links);
    if (page === this.page) return page.view;
    if (this.page) this.page.scrolls = scrollsOf(this.main);
    this.page = page;
    for (const [i, link] of document.querySelectorAll("nav a").entries())
      link.setAttribute("aria-current", this.pages[i] === page ? "page" : "false");
    this.main.replaceChildren(page.view.element);
    restoreScrolls(this.main, page.scrolls ?? []);
    return page.view;
  }
}

async function start(main: HTMLElement): Promise<void> {
  if (!("DecompressionStream" in window)) throw new Error("It needs Chrome 97, Firefox 113, Safari 16.4 or later.");
  const report = (await loadChunk<Report>("index")).json;
  document.title = `${report.title} – aerobake`;
  const navigator = new Navigator(report, main);
  const show = () => enqueue(() => navigator.show());
  window.addEventListener("hashchange", show);
  noteTouches(main);
  const place = takePlace();
  show();
  await settled();
  if (place) await restorePlace(main, place, settled);
  followBakes(report, main);
}

document.addEventListener("DOMContentLoaded", () => start(document.getElementsByTagName("main")[0]).catch(fail));
