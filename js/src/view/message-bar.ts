/** The message box: what the board has to say, and the buttons that go with it. */
import { PAUSES_MS } from "../input/autoplay";
import { repeatable } from "../input/double-click";
import { cardFace } from "./cards";
import { button, element, setAttribute, setEnabled, setShown, setText, setWords } from "./dom";
import { icon } from "./icons";
import { headline, message } from "./message";
import { type GameOver, NextGame } from "./next-game";
import { isFoundation } from "../piles";
import type { Advice, Card, Command, Move, Pile } from "../transport/protocol";
import { pileOf } from "../input/selection";
import { type Controller, SPOILER } from "../input/controller";
import { spoken } from "./spoken-names";

export class MessageBar {
  readonly node = element("div", "demon-message-bar");
  /** The ranked move that the player is pointing at. */
  previewed: Move | null = null;
  /** The piles that the tour is speaking of. */
  toured: Pile[] = [];
  private readonly title = element("div", "demon-message-title");
  private readonly words = element("div", "demon-message");
  private readonly aside = element("div", "demon-aside");
  private readonly terms = element("div", "demon-terms");
  private readonly obstacles = element("div", "demon-obstacles");
  private readonly progress = element("progress");
  private readonly ranking = element("ol", "demon-ranking");
  private readonly speed = element("select", "demon-field", { "aria-label": "Speed" });
  private readonly buttons;
  private readonly nextGame: NextGame;
  private rankingShown = "";

  constructor(
    private readonly controller: Controller,
    private readonly render: () => void,
    gameOver: GameOver,
  ) {
    this.nextGame = new NextGame(controller, gameOver);
    const { autoplay, tour } = controller;
    const sends = (label: string, command: Command, className = "") =>
      button(label, () => controller.command(command), className);
    this.buttons = {
      back: sends("Back", { do: "step_back" }),
      next: sends("Next", { do: "step" }, "demon-primary"),
      playStage: button("Play stage", () => this.play("stage")),
      skipStage: sends("Skip stage", { do: "skip_stage" }),
      play: button("Play", () => this.play("line")),
      whyNot: sends("Why not…", { do: "rank" }),
      hint: sends("Show the move", { do: "hint" }),
      tryAgain: button("Try again", () => this.tryAgain(), "demon-primary"),
      bestLine: sends("Show that line", { do: "dismiss" }, "demon-primary"),
      rewind: sends("Rewind", { do: "rewind" }, "demon-primary"),
      offered: sends("", { do: "take_offer" }),
      annotate: sends("Review my play", { do: "annotate" }),
      review: button("Where did I go wrong?", () => controller.peek({ do: "review" })),
      peek: button(
        "Show it",
        () => controller.spoiler && controller.command(controller.spoiler),
        "demon-primary",
      ),
      keepPlaying: button("Keep playing", () => controller.hold(null)),
      learn: button("How to play", () => tour.goTo(0)),
      nextStop: button("Next", () => tour.goTo((tour.stop ?? 0) + 1), "demon-primary"),
      skipTour: button("Skip", () => tour.goTo(null)),
      finish: button("Finish", () => this.finish(), "demon-primary"),
      earlier: button("", () =>
        controller.command({ do: "open_game", key: controller.snapshot.offer?.key ?? "" }),
      ),
      close: button(icon("close"), () => controller.command({ do: "dismiss" }), "demon-quiet"),
    };
    for (const [name, pause] of Object.entries(PAUSES_MS)) {
      this.speed.add(new Option(name, String(pause), false, pause === autoplay.pauseMs));
    }
    this.speed.addEventListener("change", () => (autoplay.pauseMs = Number(this.speed.value)));
    const { close, ...actions } = this.buttons;
    const text = [
      close,
      this.title,
      this.words,
      this.aside,
      this.obstacles,
      this.terms,
      this.progress,
      this.ranking,
    ];
    this.node.append(
      element("div", "demon-message-text", { tabindex: "0" }, ...text),
      element("div", "demon-actions", {}, ...Object.values(actions), ...this.nextGame.buttons),
    );
    actions.play.after(this.speed);
    [actions.back, actions.next, actions.nextStop].forEach(repeatable);
  }

  update(): void {
    const { controller, buttons } = this;
    const { autoplay, snapshot, picked, refusal, caption, settled } = controller;
    const { working, status, allowHints, allowUndo } = snapshot;
    const { spoiler, tour } = controller;
    // A question hides what lies under it, and a line that has won has nothing more to offer.
    const advice = spoiler ? null : snapshot.advice;
    const line = spoiler || status === "won" ? null : snapshot.line;
    const stop = spoiler || headline(snapshot) ? undefined : snapshot.tour[tour.stop ?? -1];
    const place = `${(tour.stop ?? 0) + 1} of ${snapshot.tour.length}`;
    this.toured = stop?.piles ?? [];
    const source = picked && pileOf(controller.table, picked);
    const holdingGrace = Boolean(source && isFoundation(source) && snapshot.graceLeft);
    const { title, words, tone } = message(snapshot, {
      ...{ refusal, caption, settled, holdingGrace },
      question: spoiler && { title: "Are you sure?", words: SPOILER, tone: "advice" },
      toured: stop
        ? {
            title: `How to play, ${place}: ${stop.title.toLowerCase()}`,
            words: stop.words,
            tone: "advice",
          }
        : null,
    });
    setWords(this.title, title);
    setWords(this.words, words);
    setAttribute(this.node, "data-tone", tone);

    const { searched, searchLimit } = snapshot;
    const limit = searchLimit ? ` of at most ${searchLimit.toLocaleString("en")}` : "";
    const count = `Positions searched: ${searched.toLocaleString("en")}${limit}`;
    const progress = tone === "working" && searched ? count : "";
    setText(this.terms, tone === "advice" && settled && !spoiler ? snapshot.terms : progress);
    const shareDone = searchLimit ? searched / searchLimit : snapshot.shareDone;
    setShown(this.progress, shareDone != null);
    setAttribute(this.progress, "value", String(shareDone ?? 0));

    const onLine = Boolean(line) && !advice && !working;
    const planEnded = onLine && Boolean(line?.purpose) && !line?.next;
    const stepping = onLine && Boolean(line?.next);
    const aside = stepping && tone === "advice" && settled ? line : null;
    setWords(this.aside, `${aside?.isKey ? "Key move. " : ""}${aside?.aside ?? ""}`);
    this.aside.classList.toggle("demon-key-move", Boolean(aside?.isKey));
    this.node.classList.toggle("demon-plan", stepping && Boolean(line?.purpose));
    this.node.classList.toggle("demon-staged", stepping && Boolean(line?.aim));
    const quiet = !line && !advice && !working && !spoiler;
    for (const control of [buttons.peek, buttons.keepPlaying]) setShown(control, Boolean(spoiler));
    const isLastStop = stop === snapshot.tour.at(-1);
    setShown(buttons.nextStop, Boolean(stop));
    setText(buttons.nextStop, isLastStop ? "Start playing" : "Next");
    setShown(buttons.skipTour, Boolean(stop) && !isLastStop);
    const isFresh = quiet && !stop && !snapshot.moveCount && snapshot.watching == null;
    setShown(buttons.learn, isFresh && !headline(snapshot) && tour.isNew);
    setShown(buttons.next, stepping);
    setText(buttons.next, line?.purpose ? "Play it" : "Next");
    const oneStepPlan = line?.purpose && line.length === 1;
    setShown(buttons.play, stepping && !oneStepPlan);
    // A line in stages has no room for it until its other buttons go.
    setShown(this.speed, stepping && (autoplay.running || !(line?.aim || line?.purpose)));
    for (const control of [buttons.playStage, buttons.skipStage])
      setShown(control, stepping && Boolean(line?.aim) && !autoplay.running);
    setShown(buttons.whyNot, stepping && Boolean(line?.purpose) && !autoplay.running);
    setShown(buttons.back, onLine && allowUndo);
    setEnabled(buttons.back, Boolean(line?.played));
    const all = line?.purpose || line?.aim;
    setText(buttons.play, autoplay.running ? "Pause" : all ? "Play all" : "Play");
    setShown(buttons.hint, advice?.further === "hint" || planEnded);
    setText(buttons.hint, planEnded ? "Next hint" : "Show the move");
    buttons.hint.classList.toggle("demon-primary", Boolean(advice?.pile));
    setShown(buttons.tryAgain, advice?.tryAgainAt != null && allowUndo);
    setShown(buttons.rewind, typeof advice?.rewindTo === "number" && allowUndo);
    setText(
      buttons.rewind,
      advice?.rewindTo ? `Rewind to move ${advice.rewindTo}` : "Rewind to the deal",
    );
    for (const name of ["annotate", "review"] as const)
      setShown(buttons[name], advice?.further === name && allowHints && snapshot.moveCount > 0);
    setText(buttons.review, snapshot.fairReview ? "Second opinion" : "Where did I go wrong?");
    setShown(buttons.offered, Boolean(snapshot.helpOnOffer));
    setText(buttons.offered, snapshot.helpOnOffer ?? "");
    buttons.offered.classList.toggle("demon-primary", onLine);
    setShown(buttons.finish, quiet && snapshot.canFinish);
    setShown(
      buttons.earlier,
      !line && !working && !spoiler && !advice?.title && Boolean(snapshot.offer),
    );
    setText(buttons.earlier, snapshot.offer?.label ?? "");
    const isLost = tone === "advice" && Boolean(advice?.obstacles);
    setShown(buttons.bestLine, isLost && advice?.obstacles?.length === 0 && Boolean(line));
    this.showObstacles((isLost && advice?.obstacles) || []);
    this.nextGame.update(quiet && status === "stuck", isLost);
    setShown(buttons.close, !quiet && !spoiler);
    setAttribute(buttons.close, "aria-label", working ? "Stop" : "Close");
    this.showRanking(advice?.ranking ?? []);
  }

  private showObstacles(cards: Card[]): void {
    if (this.obstacles.dataset.cards === cards.join()) return;
    this.obstacles.dataset.cards = cards.join();
    this.obstacles.replaceChildren(...cards.map(cardFace));
  }

  private showRanking(ranking: Advice["ranking"]): void {
    setShown(this.ranking, ranking.length > 0);
    const key = JSON.stringify(ranking);
    if (key === this.rankingShown) return;
    this.rankingShown = key;
    this.previewed = null;
    const rows = ranking.map(({ move, words, chance, figure }) => {
      const percent = `${Math.round(chance * 100)}%`;
      const label = element("span");
      setWords(label, words);
      const content = [element("b", "", {}, figure), label];
      const row = button(
        content,
        () => this.controller.command({ do: "play", move: move.text }),
        "demon-ranked",
      );
      row.setAttribute("aria-label", `${figure} ${spoken(words)}`);
      row.style.setProperty("--chance", percent);
      for (const type of ["pointerenter", "focus"])
        row.addEventListener(type, () => this.preview(move));
      row.addEventListener("pointerleave", () => this.preview(null));
      const why = button("Why?", () =>
        this.controller.command({ do: "ask_about", move: move.text }),
      );
      why.setAttribute("aria-label", `Ask about ${spoken(words)}`);
      return element("li", "", {}, row, why);
    });
    this.ranking.replaceChildren(...rows);
  }

  private preview(move: Move | null): void {
    this.previewed = move;
    this.render();
  }

  private play(how: "line" | "stage"): void {
    const { autoplay } = this.controller;
    if (autoplay.running) autoplay.stop();
    else autoplay.start(how);
    this.update();
  }

  private tryAgain(): void {
    const move_number = this.controller.snapshot.advice?.tryAgainAt;
    if (move_number) this.controller.command({ do: "try_again", move_number });
  }

  private finish(): void {
    this.controller.command({ do: "finish" }, (reply) => {
      if (!reply.refusal) this.controller.autoplay.start("finishing");
    });
  }
}
