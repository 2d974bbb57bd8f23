/** One display of a board: puts the parts together and keeps the keys from the notebook. */
import "./styles/board.css";
import type { Model } from "./channel";
import { Coach } from "./coach";
import { DealForm } from "./deal-form";
import { element, focusWithin, setAttribute } from "./dom";
import { watchKernel } from "./kernel";
import { Keyboard } from "./keyboard";
import { Marks } from "./marks";
import { celebrate } from "./motion";
import { Notices } from "./notices";
import { Pointer } from "./pointer";
import { FOUNDATIONS, type Snapshot } from "./protocol";
import { Scoreboard, Timeline } from "./scoreboard";
import { type Display, Session } from "./session";
import { Sheets } from "./sheets";
import { TableView } from "./table";
import { followTheme } from "./theme";
import { Toolbar } from "./toolbar";

const NO_SHORTCUTS = "data-lm-suppress-shortcuts";

class Board implements Display {
  readonly node = element("div", "demon-board", {
    role: "group",
    "aria-label": "Demon patience",
    tabindex: "0",
    [NO_SHORTCUTS]: "true",
  });
  private readonly felt = element("div", "demon-felt");
  private readonly session: Session;
  private readonly view: TableView;
  private readonly marks: Marks;
  private readonly pointer: Pointer;
  private readonly keyboard: Keyboard;
  private readonly toolbar: Toolbar;
  private readonly coach: Coach;
  private readonly scoreboard: Scoreboard;
  private readonly timeline: Timeline;
  private readonly sheets: Sheets;
  private readonly notices: Notices;
  private arrival: "still" | "moved" | "dealt" = "still";
  private celebrationDue = false;

  constructor(private readonly model: Model) {
    const { node, felt } = this;
    const session = (this.session = new Session(model, this));
    const dealForm = new DealForm(session);
    const newDeal = () => dealForm.newDeal();
    this.view = new TableView(session.table);
    this.marks = new Marks(this.view);
    this.pointer = new Pointer(this.view, session);
    this.keyboard = new Keyboard(this.view, session);
    this.toolbar = new Toolbar(session, node, { newDeal, open: (name) => this.sheets.open(name) });
    this.coach = new Coach(session, () => this.render());
    this.scoreboard = new Scoreboard(() => this.sheets.open("deal"));
    this.timeline = new Timeline(session);
    this.notices = new Notices(session, newDeal);
    this.sheets = new Sheets(session, dealForm, node, [this.coach.node, felt, this.timeline.node]);

    const { silence, problems, victory, announcer } = this.notices;
    felt.append(this.scoreboard.node, this.view.node, victory);
    const body = [this.coach.node, felt, this.timeline.node, this.sheets.node, silence];
    node.append(this.toolbar.node, problems, element("div", "demon-body", {}, ...body), announcer);

    // Notebook 7 matches its shortcuts on the focused element before it looks at any parent.
    node.addEventListener("focusin", ({ target }) =>
      setAttribute(target as Element, NO_SHORTCUTS, "true"),
    );
    node.addEventListener("keydown", (event) => this.onKey(event));
    for (const type of ["keyup", "keypress"]) {
      node.addEventListener(type, (event) => event.stopPropagation());
    }
    for (const type of ["pointerenter", "focusin"]) {
      node.addEventListener(type, () => session.channel.check());
    }
  }

  /** Starts the display, and returns the way to end it. */
  open(): () => void {
    const resizes = new ResizeObserver(() => this.marks.drawArrow());
    resizes.observe(this.view.node);
    this.session.channel.open();
    const stopWatching = watchKernel(this.model, () => this.session.channel.sync());
    this.render();
    return () => {
      stopWatching();
      resizes.disconnect();
      this.coach.autoplay.stop();
      this.session.close();
    };
  }

  announce(words: string): void {
    this.notices.announce(words);
  }

  arrived(previous: Snapshot): void {
    const { snapshot } = this.session;
    this.notices.announceChange(previous);
    if (snapshot.revision === previous.revision) return;
    if (snapshot.gamesEntered !== previous.gamesEntered) this.arrival = "dealt";
    this.celebrationDue = snapshot.status === "won" && this.arrival === "moved";
  }

  showBusy(): void {
    const { channel, settled } = this.session;
    setAttribute(this.node, "data-busy", String(!channel.idle || !settled));
  }

  render(): void {
    const { snapshot, table, picked, settled } = this.session;
    const { advice, line, legal } = snapshot;
    const focused = focusWithin(this.node);
    const focusedPile = this.view.spotOf(focused)?.pile;

    this.view.draw(table, snapshot, this.arrival);
    this.arrival = "moved";
    for (const part of [this.toolbar, this.coach, this.timeline, this.notices]) part.update();
    this.scoreboard.update(snapshot);
    const advisedMove = advice ? (this.coach.previewed ?? advice.move) : line?.next;
    this.marks.update({
      picked,
      legal,
      advisedMove: (settled && advisedMove) || null,
      advisedPile: (settled && advice?.pile) || null,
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

  private onKey(event: KeyboardEvent): void {
    event.stopPropagation();
    if (event.key === "Escape") this.escape();
    else if (this.sheets.isOpen) return;
    else if (event.key === "?") this.sheets.open("help");
    else if (!this.toolbar.press(event.key) && !this.keyboard.press(event)) return;
    event.preventDefault();
  }

  /** Undoes the innermost thing that is open or held; with none, gives the notebook its keys. */
  private escape(): void {
    if (this.toolbar.closeMenu() || this.sheets.close()) return;
    if (this.session.picked && !this.session.channel.silent) {
      this.pointer.cancel();
      return this.session.hold(null);
    }
    focusWithin(this.node)?.blur();
    this.node.closest<HTMLElement>(".jp-Cell")?.focus({ preventScroll: true });
  }
}

/** Python shows a picture below the board, for when there is no kernel; a live board hides it. */
function hideStill(id: string): HTMLElement {
  const still = `.demon-still-${CSS.escape(id)}`;
  const rules = `${still}{display:none}.jp-OutputArea-child:has(${still}):not(:has(.demon-board)){display:none}`;
  return element("style", "", {}, rules);
}

export default {
  render({ model, el }: { model: Model; el: HTMLElement }): () => void {
    const board = new Board(model);
    el.append(hideStill(model.get("_snapshot").boardId), board.node);
    const stops = [followTheme(board.node, el), board.open()];
    return () => stops.forEach((stop) => stop());
  },
};
