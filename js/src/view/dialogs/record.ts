/** The player's record under each set of rules, in figures and as a plot of the scores. */
import { element, svgElement } from "../dom";
import { counted } from "../spoken-names";
import type { GameList, RulesRecord } from "../../transport/protocol";

const PLOT = { height: 118, top: 9, bottom: 99 };
const SCORE_TICKS = { 0: "0", 26: "26", 52: "Won" };
/** Beyond this many deals, large marks and the line between them would be one smudge. */
const CROWDED = 100;
const KEY =
  "Each mark is a deal's best score, in the order that you first played them. " +
  "A hollow one is a win with the solver's help.";

function text(words: string, place: Record<string, string | number>): SVGElement {
  const node = svgElement("text", place);
  node.textContent = words;
  return node;
}

/** Across, places are percentages, so the plot fits any width without being drawn again. */
function plot({ rules, scores, solverWins }: RulesRecord): SVGElement {
  const svg = svgElement("svg", {
    class: "demon-record-plot",
    role: "img",
    "aria-label": `The scores of ${counted(scores.length, "deal")} under the ${rules} rules`,
    height: PLOT.height,
  });
  const x = (place: number) => `${(100 * (place + 0.5)) / Math.max(5, scores.length)}%`;
  const y = (score = 0) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * score) / 52;
  for (const [score, label] of Object.entries(SCORE_TICKS)) {
    const level = y(Number(score));
    svg.append(
      svgElement("line", { class: "demon-record-grid", x2: "100%", y1: level, y2: level }),
      text(label, { x: -6, y: level + 4, "text-anchor": "end" }),
    );
  }
  for (const place of new Set([0, scores.length - 1])) {
    svg.append(
      text(String(place + 1), { x: x(place), y: PLOT.height - 3, "text-anchor": "middle" }),
    );
  }
  const crowded = scores.length > CROWDED;
  for (let place = 1; !crowded && place < scores.length; place++) {
    const [x1, y1, x2, y2] = [x(place - 1), y(scores[place - 1]), x(place), y(scores[place])];
    svg.append(svgElement("line", { x1, y1, x2, y2 }));
  }
  const helped = new Set(solverWins);
  scores.forEach((score, place) => {
    const hollow = helped.has(place);
    const [r, kind] = [crowded && !hollow ? 1.2 : 4, hollow ? "demon-hollow" : ""];
    svg.append(svgElement("circle", { class: kind, cx: x(place), cy: y(score), r }));
  });
  return svg;
}

function section(record: RulesRecord): HTMLElement {
  const { rules, scores, solverWins, streak, bestStreak } = record;
  const wins = scores.filter((score) => score === 52).length;
  const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
  const best = scores.reduce((most, score) => Math.max(most, score));
  const helped = solverWins.length ? `, ${solverWins.length} of them with the solver's help` : "";
  const words =
    `Won ${wins} of ${counted(scores.length, "deal")}${helped}. ` +
    `Streak ${streak}, longest ${bestStreak}. Mean score ${mean.toFixed(1)}, best ${best}.`;
  const heading = element("p", "", {}, element("b", "", {}, rules), " ", words);
  return element("section", "", {}, heading, plot(record));
}

export class RecordSheet {
  private readonly node = element("div", "demon-games-scroller demon-record", {
    role: "group",
    "aria-label": "Your record",
    tabindex: "0",
  });
  readonly nodes = [this.node];

  update({ record }: GameList): void {
    if (!record) return;
    const words = record.length ? KEY : "No games yet: a deal counts from its first move.";
    this.node.replaceChildren(element("p", "demon-soft", {}, words), ...record.map(section));
  }
}
