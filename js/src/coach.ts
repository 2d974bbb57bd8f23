/** The strip above the cards: what the board has to say, and the buttons that go with it. */
import { Autoplay, PAUSES_MS } from "./autoplay";
import { button, element, setAttribute, setEnabled, setShown, setText, setWords } from "./dom";
import { icon } from "./icons";
import { message } from "./message";
import { type Advice, type Command, type Move, isFoundation } from "./protocol";
import { pileOf } from "./selection";
import type { Session } from "./session";
import { spoken } from "./speech";

export class Coach {
  readonly node = element("div", "demon-coach");
  readonly autoplay: Autoplay;
  /** The ranked move that the player is pointing at. */
  previewed: Move | null = null;
  private readonly title = element("div", "demon-message-title");
  private readonly words = element("div", "demon-message");
  private readonly ranking = element("ol", "demon-ranking");
  private readonly speed = element("select", "demon-field", { "aria-label": "Speed" });
  private readonly buttons;
  private rankingShown = "";

  constructor(
    private readonly session: Session,
    private readonly render: () => void,
  ) {
    const autoplay = (this.autoplay = new Autoplay(session, () => this.update()));
    const sends = (label: string, command: Command, className = "") =>
      button(
        label,
        () => {
          autoplay.stop();
          session.command(command);
        },
        className,
      );
    this.buttons = {
      back: sends("Back", { do: "step_back" }),
      next: sends("Next", { do: "step" }, "demon-primary"),
      play: button("Play", () => this.togglePlay(), "demon-play"),
      reveal: sends("Show the move", { do: "hint" }, "demon-primary"),
      follow: button("Play it", () => this.playAdvice(), "demon-primary"),
      rewind: sends("Rewind", { do: "rewind" }, "demon-primary"),
      review: sends("Where did I go wrong?", { do: "review" }),
      finish: button("Finish", () => this.finish(), "demon-primary"),
      earlier: sends("Back to the last game", { do: "return_to", index: 0 }),
      close: button(icon("close"), () => session.command({ do: "dismiss" }), "demon-quiet"),
    };
    for (const [name, pause] of Object.entries(PAUSES_MS)) {
      this.speed.add(new Option(name, String(pause), false, pause === autoplay.pauseMs));
    }
    this.speed.addEventListener("change", () => (autoplay.pauseMs = Number(this.speed.value)));
    const actions = element("div", "demon-actions", {}, ...Object.values(this.buttons));
    this.buttons.play.after(this.speed);
    this.node.append(
      element("div", "demon-says", {}, this.title, this.words),
      actions,
      this.ranking,
    );
  }

  update(): void {
    const { session, buttons, autoplay } = this;
    const { snapshot, picked, refusal, caption, settled } = session;
    const { line, advice, working, status, allowHints, allowUndo } = snapshot;
    const source = picked && pileOf(session.table, picked);
    const holdingGrace = Boolean(source && isFoundation(source) && snapshot.graceLeft);
    const { title, words, tone } = message(snapshot, { refusal, caption, settled, holdingGrace });
    setText(this.title, title);
    setWords(this.words, words);
    setAttribute(this.node, "data-tone", tone);

    autoplay.review();
    const stepping = Boolean(line) && !advice && !working;
    const quiet = !line && !advice && !working;
    for (const control of [buttons.next, buttons.play, this.speed]) setShown(control, stepping);
    setShown(buttons.back, stepping && allowUndo);
    setEnabled(buttons.back, Boolean(line?.played));
    setEnabled(buttons.next, Boolean(line?.next));
    setEnabled(buttons.play, Boolean(line?.next));
    setText(buttons.play, autoplay.running ? "Pause" : "Play");
    setShown(buttons.reveal, Boolean(advice?.pile && !advice.move));
    setShown(buttons.follow, Boolean(advice?.move));
    setShown(buttons.rewind, typeof advice?.rewindTo === "number" && allowUndo);
    setText(
      buttons.rewind,
      advice?.rewindTo ? `Rewind to move ${advice.rewindTo}` : "Rewind to the deal",
    );
    const lost = advice?.lost ?? (quiet && status === "stuck");
    setShown(buttons.review, allowHints && lost && snapshot.moveCount > 0);
    setShown(buttons.finish, quiet && snapshot.canFinish);
    const untouched = snapshot.moveCount + snapshot.redoCount === 0;
    setShown(
      buttons.earlier,
      !line && !working && !advice?.title && untouched && snapshot.justLeftGame,
    );
    setShown(buttons.close, !quiet);
    setAttribute(buttons.close, "aria-label", working ? "Stop" : "Close");
    this.showRanking(advice?.ranking ?? []);
  }

  private showRanking(ranking: Advice["ranking"]): void {
    setShown(this.ranking, ranking.length > 0);
    const key = JSON.stringify(ranking);
    if (key === this.rankingShown) return;
    this.rankingShown = key;
    this.previewed = null;
    const rows = ranking.map(({ move, words, chance }) => {
      const percent = `${Math.round(chance * 100)}%`;
      const label = element("span");
      setWords(label, words);
      const content = [element("b", "", {}, percent), label];
      const row = button(content, () => this.session.command({ do: "play", move: move.text }));
      row.setAttribute("aria-label", `${percent} ${spoken(words)}`);
      row.style.setProperty("--chance", percent);
      for (const type of ["pointerenter", "focus"])
        row.addEventListener(type, () => this.preview(move));
      row.addEventListener("pointerleave", () => this.preview(null));
      return element("li", "", {}, row);
    });
    this.ranking.replaceChildren(...rows);
  }

  private preview(move: Move | null): void {
    this.previewed = move;
    this.render();
  }

  private togglePlay(): void {
    if (this.autoplay.running) this.autoplay.stop();
    else this.autoplay.start();
    this.update();
  }

  /** The hint is read in turn, so a double click cannot play it twice. */
  private playAdvice(): void {
    this.session.inTurn(() => {
      const move = this.session.snapshot.advice?.move;
      if (move) this.session.command({ do: "play", move: move.text });
    });
  }

  private finish(): void {
    this.session.command({ do: "finish" }, (reply) => {
      if (!reply.refusal) this.autoplay.start("finishing");
    });
  }
}
