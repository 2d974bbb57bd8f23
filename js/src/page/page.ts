/** The play page: a heading, a way into the lessons, and the board for the link. */
import "../styles/page.css";
import { showBoard } from "../board";
import { lessonsAddress } from "../transport/addresses";
import { widget } from "../transport/host";
import type { Hosted } from "../transport/kernel-status";
import type { PageSnapshot, Restore, SignIn, Snapshot, ToPage, Visit } from "../transport/protocol";
import { nameInput } from "../view/dialogs/name-field";
import { button, element, setShown, setText } from "../view/dom";
import { Relay } from "./relay";
import { store, storedFiles, watchOtherTabs } from "./storage";

const NOT_SAVING =
  "This browser is not saving your game, because its storage is full or switched off. " +
  "Before you leave or reload, download the game from More.";

/** The way to Python. A widget's model is one. */
interface Port extends Hosted {
  send(message: Visit | Restore | SignIn | { do: "board"; command: object }): void;
  on(event: "msg:custom", listener: (message: ToPage) => void): void;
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
  private shown: PageSnapshot | undefined;
  private relay: Relay | undefined;
  private saving: boolean;
  /** The entry's state outlasts a reload, but a link that is opened afresh has none. */
  private readonly isReload = history.state != null;

  constructor(
    private readonly port: Port,
    private readonly signal?: AbortSignal,
  ) {
    const href = lessonsAddress();
    const lessons = href
      ? [
          element(
            "a",
            "",
            { href, target: "_blank" },
            "Lessons",
            element("span", "", {}, " in Python"),
          ),
        ]
      : [];
    const heading = element("h1", "", {}, "Demon");
    const header = element("header", "", {}, heading, this.title, this.player, ...lessons);
    this.node.append(header, this.notice, this.seat, this.signIn);
    const dismiss = () => {
      this.dismissed = this.notes.textContent;
      this.update();
    };
    this.notice.append(button("Dismiss", dismiss));

    port.on("msg:custom", (message) => this.receive(message));
    watchOtherTabs((files) => port.send({ do: "restore", files }), signal);
    const files = storedFiles();
    this.saving = files !== null;
    const place = (history.state as { place?: string } | null)?.place ?? "";
    const query = location.search;
    port.send({ do: "visit", query, place, today: localDate(), files: files ?? {} });
  }

  private receive({ page, board, reply, file }: ToPage): void {
    if (file) this.saving = store(file);
    this.shown = page ?? this.shown;
    if (page || file) this.update();
    if (board && this.relay) this.relay.show(board);
    else if (board) this.seatBoard(board);
    if (reply) this.relay?.emit("msg:custom", reply);
  }

  private update(): void {
    if (!this.shown) return;
    const { notes, title, asksName, player, place } = this.shown;
    setText(this.title, title);
    setText(this.player, player ? `Playing as ${player}. Not you?` : "Give your name");
    setShown(this.player, asksName || player !== "");
    const words = [...notes, ...(this.saving ? [] : [NOT_SAVING])].join("\n");
    setText(this.notes, words);
    setShown(this.notice, words !== "" && words !== this.dismissed);
    if (history.state?.place !== place) history.replaceState({ place }, "");
    // The host has shown a picture while Python started.
    document.getElementById("demon-splash")?.remove();
  }

  private seatBoard(snapshot: Snapshot): void {
    const send = (command: object) => this.port.send({ do: "board", command });
    this.relay = new Relay(snapshot, send, this.port.widget_manager);
    const close = showBoard(this.relay, this.seat);
    this.signal?.addEventListener("abort", close);
    const board = this.seat.querySelector<HTMLElement>(".demon-board");
    board?.focus({ preventScroll: true, focusVisible: false } as FocusOptions);
    // Whoever opens the link may be the next pupil.
    const { asksName, player, lastPlayer } = this.shown ?? {};
    if (asksName && !(player && this.isReload)) this.askName(player || lastPlayer || "");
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
    form.addEventListener("submit", () => this.port.send({ do: "sign_in", player: input.value }));
    this.signIn.replaceChildren(form);
    this.signIn.showModal();
    input.select();
  }
}

/** The host's template has a place for the page, clear of Jupyter's own frames and margins. */
function stage(): HTMLElement | null {
  return document.getElementById("demon-stage");
}

export function onSite(worker: Worker): void {
  const port: Port = {
    send: (message) => worker.postMessage(JSON.stringify(message)),
    on: (_, listener) => (worker.onmessage = ({ data }) => listener(JSON.parse(data))),
  };
  stage()?.append(new PlayPage(port).node);
}

export default widget((model: Port & { off(): void }, el) => {
  const closing = new AbortController();
  const { node } = new PlayPage(model, closing.signal);
  (stage() ?? el).append(node);
  return () => {
    closing.abort();
    model.off();
    node.remove();
  };
});
