/**
 * The board's entry point, which anywidget calls once for each display of a board.
 *
 * It is a model-view-controller. The model is the snapshot that Python sends (transport/protocol.ts).
 * transport/ carries snapshots and commands, input/ turns clicks and keys into commands, and view/
 * draws. This file joins them.
 */
import "./styles/board.css";
import type { Model } from "./transport/channel";
import { MessageBar } from "./view/message-bar";
import { DealForm } from "./view/dialogs/deal-form";
import { element, focusWithin, setAttribute, setVariable } from "./view/dom";
import { watchKernelStatus } from "./transport/kernel-status";
import { hideStill, widget } from "./transport/host";
import { Keyboard } from "./input/keyboard";
import { Highlights } from "./view/highlights";
import { celebrate } from "./view/animation";
import { Notices } from "./view/notices";
import { Pointer } from "./input/pointer";
import { COLUMNS, FOUNDATIONS } from "./piles";
import type { Snapshot } from "./transport/protocol";
import { Scoreboard } from "./view/scoreboard";
import { Timeline } from "./view/timeline";
import { type Display, Controller } from "./input/controller";
import { type DialogName, Dialogs } from "./view/dialogs/dialogs";
import { TableView } from "./view/table";
import { followTheme } from "./view/theme";
import { Toolbar } from "./view/toolbar";
import { Panel } from "./view/panel/panel";
import { Seeker } from "./input/seeker";
import { dropSecondClicks } from "./input/double-click";
import { leave, shareKeys } from "./input/host-keys";

const ALWAYS_FITS = 13;
const LEAST_HEIGHT = 380;
const KEYS_IN_BRIEF =
  "In your screen reader's focus mode, the arrows go between piles, Enter picks up and puts down, " +
  "and the question mark lists the other keys.";

class Board implements Display {
  readonly node = element("div", "demon-board", {
    role: "group",
    "aria-label": "Demon patience",
    "aria-description": KEYS_IN_BRIEF,
    tabindex: "0",
  });
  private readonly felt = element("div", "demon-felt");
  private readonly controller: Controller;
  private readonly view: TableView;
  private readonly highlights: Highlights;
  private readonly pointer: Pointer;
  private readonly keyboard: Keyboard;
  private readonly toolbar: Toolbar;
  private readonly messageBar: MessageBar;
  private readonly scoreboard: Scoreboard;
  private readonly timeline: Timeline;
  private readonly panel: Panel;
  private readonly dialogs: Dialogs;
  private readonly notices: Notices;
  private arrival: "still" | "moved" | "dealt" = "still";
  private celebrationDue = false;

  constructor(private readonly model: Model) {
    const { node, felt } = this;
    const controller = (this.controller = new Controller(model, this));
    const dealForm = new DealForm(controller);
    const newDeal = () => dealForm.newDeal();
    this.view = new TableView(controller.table);
    this.highlights = new Highlights(this.view);
    this.pointer = new Pointer(this.view, controller);
    this.keyboard = new Keyboard(this.view, controller);
    const seeker = new Seeker(controller, () => this.timeline.update(controller.snapshot));
    const timeline = (this.timeline = new Timeline(seeker));
    const panel = (this.panel = new Panel(controller, seeker));
    const open = (name: DialogName) => this.openDialog(name);
    this.toolbar = new Toolbar(controller, node, { timeline, panel, newDeal, open });
    const gameOver = { newDeal, share: () => open("share") };
    this.messageBar = new MessageBar(controller, () => this.render(), gameOver);
    this.scoreboard = new Scoreboard(() => open("deal"));
    this.notices = new Notices(controller, gameOver);
    this.dialogs = new Dialogs(controller, dealForm, node, [felt, panel.node]);

    const { silence, problems, victory, announcer } = this.notices;
    const desk = element(
      "div",
      "demon-desk",
      {},
      this.scoreboard.node,
      this.messageBar.node,
      silence,
    );
    felt.append(this.view.node, desk, victory, problems);
    const body = element("div", "demon-body", {}, felt, panel.node, this.dialogs.node);
    node.append(this.toolbar.node, body, announcer);

    shareKeys(node, (event) => this.onKey(event));
    dropSecondClicks(node);
    for (const type of ["pointerenter", "focusin"]) {
      node.addEventListener(type, () => controller.channel.check());
    }
  }

  /** Starts the display, and returns the way to end it. */
  open(): () => void {
    const resizes = new ResizeObserver(() => this.highlights.drawArrow());
    resizes.observe(this.view.node);
    const closePanel = this.panel.open();
    this.controller.channel.open();
    if (this.controller.snapshot.inNotebook) void this.controller.channel.ask({ do: "open" });
    else this.controller.tour.startOnce();
    const stopWatching = watchKernelStatus(this.model, () => this.controller.channel.sync());
    this.render();
    return () => {
      stopWatching();
      resizes.disconnect();
      closePanel();
      this.toolbar.closeMenu();
      this.controller.close();
    };
  }

  /** With no kernel, the board is a picture of its last snapshot. */
  freeze(): void {
    this.controller.caption = "This is a picture: run the cell to play.";
    this.render();
    this.node.classList.add("demon-frozen");
    this.felt.inert = true;
  }

  announce(words: string): void {
    this.notices.announce(words);
  }

  arrived(previous: Snapshot): void {
    const { snapshot } = this.controller;
    this.notices.announceChange(previous);
    this.panel.arrived(previous);
    if (snapshot.revision === previous.revision) return;
    if (snapshot.gamesEntered !== previous.gamesEntered) this.arrival = "dealt";
    this.celebrationDue = snapshot.status === "won" && this.arrival === "moved";
  }

  showBusy(): void {
    const { channel, settled } = this.controller;
    setAttribute(this.node, "data-busy", String(!channel.idle || !settled));
  }

  render(): void {
    const { snapshot, table, picked, settled } = this.controller;
    const { advice, line, legal } = snapshot;
    const focused = focusWithin(this.node);
    const focusedPile = this.view.spotOf(focused)?.pile;

    const longest = Math.max(...COLUMNS.map((pile) => table.faceUp[pile].length));
    // Only a very long column can stretch the felt, and each write restyles every card.
    setVariable(this.felt, "--longest", Math.max(longest, ALWAYS_FITS));
    this.view.draw(table, snapshot, this.arrival);
    this.arrival = "moved";
    for (const part of [this.toolbar, this.messageBar, this.notices, this.panel]) part.update();
    for (const part of [this.scoreboard, this.timeline]) part.update(snapshot);
    this.node.classList.toggle("demon-silent", this.notices.silence.hasChildNodes());
    const advisedMove = advice ? this.messageBar.previewed : line?.next;
    this.highlights.update({
      picked,
      legal,
      advisedMove: (settled && advisedMove) || null,
      advisedPiles: settled && advice?.pile ? [advice.pile] : this.messageBar.toured,
    });
    this.showBusy();
    setAttribute(this.node, "data-status", snapshot.status);
    setAttribute(this.node, "data-move-count", String(snapshot.moveCount));

    if (this.celebrationDue && settled) {
      this.celebrationDue = false;
      celebrate(
        this.felt,
        FOUNDATIONS.map((pile) => this.view.piles[pile].node),
      );
    }
    // Moving or hiding the focused element would hand the keys back to Jupyter.
    if (focused && (focusWithin(this.node) !== focused || focused.closest("[hidden]"))) {
      if (focusedPile) this.keyboard.refocus();
      else this.node.focus({ preventScroll: true });
    }
  }

  private openDialog(name: DialogName): void {
    this.controller.autoplay.stop();
    this.dialogs.open(name);
  }

  private onKey(event: KeyboardEvent): void {
    if (event.defaultPrevented) return; // A part of the panel has used it.
    if (event.key === "Escape") this.escape();
    else if (this.dialogs.isOpen) return;
    else if (event.key === "?") this.openDialog("help");
    else if (!this.toolbar.press(event.key) && !this.keyboard.press(event)) return;
    event.preventDefault();
  }

  /** Undoes the innermost thing that is open or held; with none, gives the notebook its keys. */
  private escape(): void {
    if (this.toolbar.closeMenu() || this.dialogs.close()) return;
    this.controller.autoplay.stop();
    if (this.controller.picked && !this.controller.channel.silent) {
      this.pointer.cancel();
      return this.controller.hold(null);
    }
    leave(this.node);
  }
}

/** A height that the user's layout gives takes the place of the window's. */
function fitHeight(board: HTMLElement, host: HTMLElement): () => void {
  const resizes = new ResizeObserver(() => {
    const given = host.style.height && `${Math.max(LEAST_HEIGHT, host.clientHeight - 4)}px`;
    board.style.setProperty("--given-height", given);
  });
  resizes.observe(host);
  return () => resizes.disconnect();
}

interface Writable {
  set(name: "_seen", revision: number): void;
  save_changes(): void;
}

/** marimo runs the cells that use a widget only when the page writes to it. */
function reportMoves(model: Model & Writable): () => void {
  let seen = model.get("_snapshot").revision;
  const report = () => {
    if (seen === model.get("_snapshot").revision) return;
    model.set("_seen", (seen = model.get("_snapshot").revision));
    model.save_changes();
  };
  model.on("change:_snapshot", report);
  return () => model.off("change:_snapshot", report);
}

/** Draws a board in `el`, and returns the way to end it. */
export function showBoard(model: Model, el: HTMLElement, isLive = true): () => void {
  const board = new Board(model);
  el.append(board.node);
  const stops = [followTheme(board.node, el), fitHeight(board.node, el)];
  if (isLive) stops.push(board.open());
  else board.freeze();
  return () => stops.forEach((stop) => stop());
}

export default widget((model: Model & Writable, el, kernel) => {
  el.classList.add("demon-host");
  el.append(hideStill(`demon-still-${model.get("_snapshot").boardId}`));
  const stops = [showBoard(model, el, kernel !== null)];
  if (kernel === "other") stops.push(reportMoves(model));
  return () => stops.forEach((stop) => stop());
});
