/** What interrupts play or is only spoken: a silent kernel, problems, a win and announcements. */
import { button, element, setShown, setText } from "./dom";
import { headline } from "./message";
import { type GameOver, NextGame } from "./next-game";
import type { Snapshot } from "../transport/protocol";
import type { Controller } from "../input/controller";
import { cardName, spoken } from "./spoken-names";

const SILENT = "Python is busy or has stopped, so moves are not being played. ";
const IN_A_NOTEBOOK =
  "The board carries on when the running cell ends. If the kernel has restarted, run this cell again.";
const ON_THE_PAGE = "If this lasts, open your link again: the game is saved in this browser.";

export class Notices {
  readonly silence = element("div", "demon-silence", { role: "alert" });
  readonly problems = element("div", "demon-problems");
  readonly victory = element("div", "demon-victory");
  readonly announcer = element("div", "demon-announcer", { role: "log", "aria-live": "polite" });
  private readonly acclaim = element("b");
  private readonly nextGame: NextGame;
  private readonly problemText = element("div", "", { role: "alert" });

  constructor(
    private readonly controller: Controller,
    gameOver: GameOver,
  ) {
    this.nextGame = new NextGame(controller, gameOver);
    this.problems.append(
      this.problemText,
      button("Dismiss", () => controller.command({ do: "clear_problems" })),
    );
    this.victory.append(this.acclaim, element("div", "", {}, ...this.nextGame.buttons));
  }

  update(): void {
    const { snapshot, channel, settled } = this.controller;
    const silent = SILENT + (snapshot.inNotebook ? IN_A_NOTEBOOK : ON_THE_PAGE);
    setText(this.silence, channel.warnOfSilence ? silent : "");
    setText(this.problemText, snapshot.problems.join("\n"));
    setShown(this.problems, snapshot.problems.length > 0);
    const won = snapshot.status === "won" && settled;
    setShown(this.victory, won);
    const who = snapshot.watching ?? "You";
    setText(
      this.acclaim,
      snapshot.solverHelped ? `${who} won with the solver's help` : `${who} beat the Demon!`,
    );
    this.nextGame.update(won);
  }

  /** A fresh node each time, so that the same words are spoken again. */
  announce(words: string): void {
    this.announcer.replaceChildren(element("div", "", {}, spoken(words)));
  }

  announceChange(previous: Snapshot): void {
    const { snapshot } = this.controller;
    const moved = snapshot.revision !== previous.revision;
    const [before, now] = [previous, snapshot].map((each) => {
      const item = headline(each);
      return item
        ? `${item.title.replace(/[^.]$/, "$&.")} ${item.words} ${each.line?.aside ?? ""} ${each.terms}`
            .replace(/ +/g, " ")
            .trim()
        : "";
    });
    const parts = moved ? snapshot.stages.map((stage) => stage.words) : [];
    const heelTop = snapshot.table.faceUp.heel[0];
    if (moved && heelTop && heelTop !== previous.table.faceUp.heel[0]) {
      parts.push(`The heel shows the ${cardName(heelTop)}.`);
    }
    if (now && (moved || now !== before)) parts.push(now);
    if (parts.length) this.announce(parts.join(" "));
  }
}
