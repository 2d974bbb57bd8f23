/** What interrupts play or is only spoken: a silent kernel, problems, a win and announcements. */
import { button, element, setShown, setText } from "./dom";
import { news } from "./message";
import type { Snapshot } from "./protocol";
import type { Session } from "./session";
import { cardName, spoken } from "./speech";

const SILENT =
  "Python is busy or has stopped, so moves are not being played. " +
  "The board carries on when the running cell ends. If the kernel has restarted, run this cell again.";

export class Notices {
  readonly silence = element("div", "demon-silence", { role: "alert" });
  readonly problems = element("div", "demon-problems");
  readonly victory = element("div", "demon-victory");
  readonly announcer = element("div", "demon-announcer", { role: "log", "aria-live": "polite" });
  private readonly problemText = element("div", "", { role: "alert" });

  constructor(
    private readonly session: Session,
    playAgain: () => void,
  ) {
    this.problems.append(
      this.problemText,
      button("Dismiss", () => session.command({ do: "clear_problems" })),
    );
    this.victory.append(
      element("b", "", {}, "You beat the Demon!"),
      button("Play again", playAgain, "demon-primary"),
    );
  }

  update(): void {
    const { snapshot, channel, settled } = this.session;
    // Without threads, Python is silent while it searches; the board already says why.
    setText(
      this.silence,
      channel.worthSaying && !(snapshot.working && snapshot.searchBlocks) ? SILENT : "",
    );
    setText(this.problemText, snapshot.problems.join("\n"));
    setShown(this.problems, snapshot.problems.length > 0);
    setShown(this.victory, snapshot.status === "won" && settled);
  }

  /** A fresh node each time, so that the same words are spoken again. */
  announce(words: string): void {
    this.announcer.replaceChildren(element("div", "", {}, spoken(words)));
  }

  announceChange(previous: Snapshot): void {
    const { snapshot } = this.session;
    const moved = snapshot.revision !== previous.revision;
    const [before, now] = [previous, snapshot].map((each) => {
      const item = news(each);
      return item ? `${item.title && `${item.title}. `}${item.words}` : "";
    });
    const parts = moved ? snapshot.frames.map((frame) => frame.words) : [];
    const heelTop = snapshot.table.faceUp.heel[0];
    if (moved && heelTop && heelTop !== previous.table.faceUp.heel[0]) {
      parts.push(`The heel shows the ${cardName(heelTop)}.`);
    }
    if (now && (moved || now !== before)) parts.push(now);
    if (parts.length) this.announce(parts.join(" "));
  }
}
