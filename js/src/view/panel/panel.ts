/** The side panel: the game's plot, and tabs under it. A new tab is a `Tab` added to the list. */
import type { Controller } from "../../input/controller";
import type { Seeker } from "../../input/seeker";
import type { Axes } from "../../plot/axes";
import { OutlookChart } from "../../plot/outlook-chart";
import type { Snapshot } from "../../transport/protocol";
import { Chart } from "../../plot/chart";
import { PILES, pilesByMove } from "../../plot/progress";
import { Throttle } from "../../plot/throttle";
import { element, setAttribute } from "../dom";
import { prefer, preferred } from "../preferences";
import { HandMap } from "./hand-map";
import { ReviewTab } from "./review-tab";
import { MoveList } from "./move-list";
import { RulesTab } from "./rules-tab";
import { Tabs } from "./tabs";

/** The saw teeth of the hand and the waste would drown these, so those start hidden. */
const STORY: string[] = PILES.slice(0, 3);

export class Panel {
  readonly node = element("div", "demon-panel", { role: "group", "aria-label": "Plot and moves" });
  /** Told whether the panel is on show. Until the player chooses, the styles decide, by the width. */
  onShown: (shown: boolean) => void = () => undefined;
  /** The lines that the player has switched from how they start. */
  private readonly switched = new Set<string>(PILES.filter((k) => preferred(`plot-${k}-switched`)));
  private readonly chart = new Chart({
    shows: (kind) => STORY.includes(kind) !== this.switched.has(kind),
    toggle: (kind) => {
      if (!this.switched.delete(kind)) this.switched.add(kind);
      prefer(`plot-${kind}-switched`, this.switched.has(kind));
      this.redraw.now();
    },
  });
  private readonly outlook = new OutlookChart();
  private readonly charts = element("div", "demon-charts", {}, this.chart.node, this.outlook.node);
  private readonly redraw: Throttle = new Throttle(() => this.draw());
  private readonly tabs = new Tabs(this.redraw.now);
  private readonly pages;
  private shown = false;

  constructor(
    private readonly controller: Controller,
    seeker: Seeker,
  ) {
    this.pages = {
      hand: new HandMap(controller),
      moves: new MoveList(controller, seeker),
      review: new ReviewTab(controller),
      rules: new RulesTab(controller),
    };
    this.offerTabs(!preferred("map-off"));
    this.node.append(this.charts, this.tabs.row, this.tabs.page);
    if (preferred("panel-closed")) this.node.dataset.choice = "closed";
    controller.channel.log.subscribe(this.redraw.soon);
    if (!controller.snapshot.allowUndo) return;
    for (const { axes } of [this.chart, this.outlook]) seekOn(axes, seeker);
  }

  /** Starts to follow its size, and returns the way to stop. */
  open(): () => void {
    const resized = () => {
      this.shown = this.node.offsetWidth > 0;
      this.onShown(this.shown);
      this.redraw.now();
    };
    const stops = [this.chart, this.outlook].map(({ axes }) => axes.watchSize(resized));
    return () => {
      stops.forEach((stop) => stop());
      this.redraw.cancel();
    };
  }

  offerTabs(withMap: boolean): void {
    const { hand, moves, review, rules } = this.pages;
    const { handMap, allowHints } = this.controller.snapshot;
    this.tabs.offer([
      ...(withMap && handMap ? [hand] : []),
      moves,
      ...(allowHints ? [review] : []),
      rules,
    ]);
  }

  /** Opens a review that has just been made. */
  arrived(previous: Snapshot): void {
    const { fairReview, shareDone } = this.controller.snapshot;
    const isNew = String(fairReview?.outlook) !== String(previous.fairReview?.outlook);
    if (!fairReview || shareDone != null || (!isNew && previous.shareDone == null)) return;
    this.node.dataset.choice = "open";
    this.tabs.choose(this.pages.review);
  }

  toggle(): void {
    const closing = this.node.offsetWidth > 0;
    this.node.dataset.choice = closing ? "closed" : "open";
    prefer("panel-closed", closing);
    if (!closing) this.node.scrollIntoView({ block: "nearest" });
  }

  update(): void {
    if (this.shown) this.redraw.soon();
  }

  private draw(): void {
    const { snapshot, channel } = this.controller;
    if (!this.shown || !channel.log.complete) return;
    this.tabs.chosen?.update();
    const review = this.tabs.chosen === this.pages.review && snapshot.fairReview;
    setAttribute(this.charts, "data-chart", review ? "outlook" : "piles");
    const progress = pilesByMove(channel.log.entries, snapshot.verdicts);
    if (review) this.outlook.draw(review, snapshot.moveCount);
    else this.chart.draw(progress, snapshot.moveCount);
  }
}

/** A click goes to the move under it, and a drag runs through the game. */
function seekOn(axes: Axes, seeker: Seeker): void {
  const { svg } = axes;
  const seek = ({ clientX }: MouseEvent) => seeker.goTo(axes.moveAt(clientX));
  svg.classList.add("demon-seekable");
  svg.addEventListener("click", seek);
  svg.addEventListener("pointerdown", ({ pointerId }) => svg.setPointerCapture(pointerId));
  svg.addEventListener("pointermove", (event) => {
    // A finger that moves may be scrolling the page.
    if (event.pointerType !== "touch" && svg.hasPointerCapture(event.pointerId)) seek(event);
  });
}
