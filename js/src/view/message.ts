/** Chooses the one thing that the board has to say. No DOM. */
import type { Snapshot } from "../transport/protocol";
import { counted } from "./spoken-names";

export interface Message {
  title: string;
  words: string;
  tone: "plain" | "advice" | "refusal" | "won" | "stuck" | "working";
}

const WELCOME = "Click a card and then where it should go, or drag it. Click the hand to draw.";

/** What the snapshot has to say beyond the last move, if anything. */
export function headline(snapshot: Snapshot): Message | null {
  const { working, advice, line, status } = snapshot;
  if (working) return { title: "", words: working, tone: "working" };
  if (advice) return { title: advice.title, words: advice.words, tone: "advice" };
  if (snapshot.offer?.words && !line)
    return { title: "", words: snapshot.offer.words, tone: "advice" };
  if (status === "won") {
    const help = snapshot.solverHelped ? ", with the solver's help" : "";
    const words = `${snapshot.watching ?? "You"} won in ${counted(snapshot.moveCount, "move")}${help}.`;
    return { title: "", words, tone: "won" };
  }
  if (line) {
    const ending = status === "stuck" && !line.next ? " The game is stuck." : "";
    return { title: lineTitle(line), words: line.words + ending, tone: "advice" };
  }
  if (status === "stuck") {
    const words = `Stuck on ${snapshot.score} of 52: no move can make any more progress.`;
    return { title: "", words, tone: "stuck" };
  }
  if (snapshot.canFinish) return { title: "", words: "The win is certain from here.", tone: "won" };
  if (snapshot.onlyGraceLeft) {
    const words =
      "Only the grace is left: once in a game, you may move a foundation's top card back to a column.";
    return { title: "", words, tone: "stuck" };
  }
  return null;
}

function lineTitle({ title, purpose, played, length, aim }: NonNullable<Snapshot["line"]>): string {
  if (purpose && played === length) return title;
  if (aim) return played ? aim : `${purpose || `${title}.`} ${aim}`;
  if (purpose) return length > 1 ? `${purpose} Step ${played + 1} of ${length}.` : purpose;
  return length ? `${title} · move ${Math.min(played + 1, length)} of ${length}` : title;
}

interface Local {
  refusal: string;
  caption: string;
  /** Whether the cards on show have caught up with the snapshot. */
  settled: boolean;
  holdingGrace: boolean;
  /** What the board has put to the player, which Python does not know of. */
  question: Message | null;
  /** The stop of the tour, which gives way to anything else that there is to say. */
  toured: Message | null;
}

export function message(snapshot: Snapshot, local: Local): Message {
  const latest = headline(snapshot);
  const title = snapshot.line ? (latest?.title ?? "") : "";
  if (local.refusal) return { title, words: local.refusal, tone: "refusal" };
  if (local.question) return local.question;
  if (local.holdingGrace) {
    return {
      title,
      words: "Moving this card back to a column is the grace, which you may use once in a game.",
      tone: "plain",
    };
  }
  if (latest && local.settled) return latest;
  if (!latest && local.toured) return local.toured;
  return { title, words: local.caption || WELCOME, tone: snapshot.line ? "advice" : "plain" };
}
