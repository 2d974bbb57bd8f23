/** The play page: a line on how to play, a way into the lessons, and the board for the link. */
import "../styles/page.css";
import { lessonsAddress } from "../transport/addresses";
import { widget } from "../transport/host";
import type { PageSnapshot, Restore, SignIn, StoredFile, Visit } from "../transport/protocol";
import { nameInput } from "../view/dialogs/name-field";
import { button, element, setShown, setText } from "../view/dom";
import { store, storedFiles, watchOtherTabs } from "./storage";

const HOW_TO_PLAY =
  "Build the four foundations up in suit. Build the columns down, red on black and black on red. " +
  "Click or drag a card, and click the hand to draw.";
const NOT_SAVING =
  "This browser is not saving your game, because its storage is full or switched off. " +
  "Before you leave or reload, download the game from More.";

interface Model {
  get(name: "_snapshot"): PageSnapshot;
  send(message: Visit | Restore | SignIn): void;
  on(event: string, listener: (file: StoredFile) => void): void;
  off(): void;
  widget_manager: {
    get_model(id: string): Promise<unknown>;
    create_view(model: unknown): Promise<{ el: HTMLElement }>;
  };
}

function localDate(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

class PlayPage {
  readonly node = element("main", "demon-page");
  private readonly title = element("span", "demon-page-title");
  private readonly player = button("", () => this.askName(""), "demon-page-player");
  private readonly notes = element("p", "", { role: "alert" });
  private readonly notice = element("div", "demon-page-notes", {}, this.notes);
  private dismissed = "";
  private readonly seat = element("div", "demon-page-seat");
  private readonly signIn = element("dialog", "demon-sign-in", { "aria-label": "Your name" });
  private boardShown = false;
  private saving: boolean;

  constructor(
    private readonly model: Model,
    signal: AbortSignal,
  ) {
    const href = lessonsAddress();
    const lessons = href ? [element("a", "", { href, target: "_blank" }, "Lessons in Python")] : [];
    const heading = element("h1", "", {}, "Demon");
    const header = element("header", "", {}, heading, this.title, this.player, ...lessons);
    const howToPlay = element("p", "demon-page-how", {}, HOW_TO_PLAY);
    this.node.append(header, howToPlay, this.notice, this.seat, this.signIn);
    const dismiss = () => {
      this.dismissed = this.notes.textContent;
      this.update();
    };
    this.notice.append(button("Dismiss", dismiss));

    model.on("change:_snapshot", () => this.update());
    model.on("msg:custom", (file) => {
      this.saving = store(file);
      this.update();
    });
    watchOtherTabs((files) => model.send({ do: "restore", files }), signal);
    const files = storedFiles();
    this.saving = files !== null;
    const place = (history.state as { place?: string } | null)?.place ?? "";
    const query = location.search;
    model.send({ do: "visit", query, place, today: localDate(), files: files ?? {} });
    this.update();
  }

  private update(): void {
    const { boardModel, notes, title, asksName, player, place } = this.model.get("_snapshot");
    setText(this.title, title);
    setText(this.player, player ? `Playing as ${player}. Not you?` : "Give your name");
    setShown(this.player, asksName);
    const words = [...notes, ...(this.saving ? [] : [NOT_SAVING])].join("\n");
    setText(this.notes, words);
    setShown(this.notice, words !== "" && words !== this.dismissed);
    if (boardModel == null) {
      if (notes.length) this.reveal();
      return;
    }
    // The entry's state outlasts a reload, but a link that is opened afresh has none.
    if (history.state?.place !== place) history.replaceState({ place }, "");
    if (!this.boardShown) void this.showBoard(boardModel);
  }

  private async showBoard(id: string): Promise<void> {
    this.boardShown = true;
    const manager = this.model.widget_manager;
    this.seat.append((await manager.create_view(await manager.get_model(id))).el);
    const whenDrawn = () => {
      const board = this.seat.querySelector<HTMLElement>(".demon-board");
      if (!board) return void setTimeout(whenDrawn, 10);
      this.reveal();
      board.focus({ preventScroll: true, focusVisible: false } as FocusOptions);
      const { asksName, player, lastPlayer } = this.model.get("_snapshot");
      if (asksName && !player) this.askName(lastPlayer);
    };
    whenDrawn();
  }

  /** Takes away the picture that the host has shown while Python started. */
  private reveal(): void {
    document.getElementById("demon-splash")?.remove();
  }

  private askName(suggestion: string): void {
    const input = Object.assign(nameInput(suggestion), { required: true, pattern: ".*\\S.*" });
    const form = element(
      "form",
      "",
      { method: "dialog" },
      element("label", "", {}, "What is your name?", input),
      element("button", "demon-button", {}, "Play"),
      element("p", "", {}, "It goes into your result code, which is under Share."),
    );
    form.addEventListener("submit", () => this.model.send({ do: "sign_in", player: input.value }));
    this.signIn.replaceChildren(form);
    this.signIn.showModal();
    input.select();
  }
}

export default widget((model: Model, el) => {
  const closing = new AbortController();
  const { node } = new PlayPage(model, closing.signal);
  // The host's template has a place for the page, clear of Jupyter's own frames and margins.
  (document.getElementById("demon-stage") ?? el).append(node);
  return () => {
    closing.abort();
    model.off();
    node.remove();
  };
});
