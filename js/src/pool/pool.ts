/** The entry point of `course.pool()`. Python puts a board under this panel when a game is chosen. */
import "./pool.css";
import { Connection } from "../transport/connection";
import { widget } from "../transport/host";
import { type Hosted, watchKernelLoss } from "../transport/kernel-status";
import {
  button,
  element,
  focusWithin,
  setAttribute,
  setShown,
  setText,
  setWords,
} from "../view/dom";
import { counted } from "../view/spoken-names";
import { followTheme } from "../view/theme";
import { ClassChart } from "./class-chart";
import { Notices } from "./notices";
import type { PlayerRow, PoolSnapshot, Request } from "./protocol";
import { Ranking } from "./ranking";

const SILENT = "Python is not answering. If it has restarted, run this cell again.";
const SEARCHING_MS = 200;
const WATCHING_MS = 1500;
const PATIENCE_MS = 10_000;

interface Model extends Hosted {
  get(name: "_snapshot"): PoolSnapshot;
  send(message: Request): void;
  on(event: string, listener: () => void): void;
  off(event: string, listener: () => void): void;
}

class Pool {
  readonly node = element("div", "demon-pool", {
    role: "group",
    "aria-label": "The class's games",
    tabindex: "-1",
    "data-lm-suppress-shortcuts": "true",
  });
  readonly connection: Connection<Request>;
  private readonly show = (player: number) => this.send({ do: "show_game", player });
  private readonly point = (player: number | null) => {
    this.chart.highlight(player);
    this.ranking.highlight(player);
  };
  readonly chart: ClassChart = new ClassChart(this.show, this.point);
  private readonly ranking: Ranking = new Ranking(this.show, this.point);
  private readonly notices = new Notices(this.show);
  private readonly title = element("bdi", "demon-pool-title");
  private readonly summary = element("span", "demon-pool-summary", { role: "status" });
  private readonly headline = element("strong");
  private readonly details = element("p", "", { tabindex: "0" });
  private readonly back = button("← The class", () => this.send({ do: "close_game" }));
  private readonly theirLoss = button("Show the losing move", () =>
    this.showLoss(this.snapshot.shown?.player),
  );
  private readonly commonLoss = button(
    "Show this move",
    () => this.showLoss(this.snapshot.finding.player),
    "demon-primary",
  );
  private readonly problems = button("", () => this.toggleNotices(), "demon-pool-problems");
  private readonly names = button("", () =>
    this.send({ do: this.snapshot.namesHidden ? "show_names" : "hide_names" }),
  );
  private readonly overview = element("div", "demon-pool-overview");
  private readonly body = element("div", "demon-pool-body");
  private noticesOpen = false;
  private lastShown: number | null = null;

  constructor(private readonly model: Model) {
    this.connection = new Connection(model, PATIENCE_MS, () => this.render());
    const fullScreen = button("Full screen", () => this.toggleFullScreen());
    setShown(fullScreen, document.fullscreenEnabled);
    const { back, title, summary, theirLoss, problems, names } = this;
    const parts = [back, title, summary, theirLoss, problems, names, fullScreen];
    const finding = element(
      "div",
      "demon-pool-finding",
      {},
      this.headline,
      this.details,
      this.commonLoss,
    );
    this.overview.append(this.chart.node, finding);
    this.body.append(this.overview, this.notices.node, this.ranking.node);
    this.node.append(element("div", "demon-pool-bar", {}, ...parts), this.body);
    this.node.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.node.closest<HTMLElement>(".jp-Cell")?.focus();
    });
  }

  private get snapshot(): PoolSnapshot {
    return this.model.get("_snapshot");
  }

  render = (): void => {
    const { title, summary, rows, finding, notices, shown, ...state } = this.snapshot;
    const focused = focusWithin(this.node);
    const watching = state.watching ? " · watching for more" : "";
    setText(this.title, shown?.name ?? title);
    const said = shown ? summaryOf(shown) : summary + watching;
    setText(this.summary, this.connection.silent ? SILENT : said);
    setText(this.names, state.namesHidden ? "Show names" : "Hide names");
    setText(this.problems, `${notices.length} to check`);
    setText(this.headline, finding.headline);
    setWords(this.details, finding.details.join(" "));

    const noticesOpen = this.noticesOpen && notices.length > 0;
    setAttribute(this.problems, "aria-expanded", String(noticesOpen));
    setShown(this.problems, !shown && notices.length > 0);
    setShown(this.back, !!shown);
    setShown(this.theirLoss, !!shown?.lostAt);
    setShown(this.commonLoss, finding.player !== null);
    setShown(this.body, !shown);
    setShown(this.overview, !noticesOpen);
    setShown(this.notices.node, noticesOpen);
    this.chart.update(rows, finding.move);
    this.ranking.update(rows);
    this.notices.update(notices);
    setAttribute(this.node, "data-searching", String(state.searching));

    // A hidden button would drop the focus to the page, where keys are Jupyter's again.
    if (focused?.closest("[hidden]")) {
      const next = shown ? this.back : (this.ranking.buttonOf(this.lastShown) ?? this.node);
      next.focus({ preventScroll: true });
    }
    this.lastShown = shown?.player ?? this.lastShown;
  };

  send(request: Request): void {
    this.connection.close();
    this.connection.expectAnswer();
    this.connection.send(request);
  }

  /** Polls while there may be news, and never before the last answer. */
  answered = (): void => {
    this.connection.close();
    this.connection.heard();
    this.render();
    const { searching, watching } = this.snapshot;
    const poll = () => this.send({ do: "poll" });
    if (searching || watching)
      this.connection.pollAfter(searching ? SEARCHING_MS : WATCHING_MS, poll);
  };

  private showLoss(player: number | null | undefined): void {
    if (player) this.send({ do: "show_loss", player });
  }

  private toggleNotices(): void {
    this.noticesOpen = !this.noticesOpen;
    this.render();
  }

  /** The box around the page holds the board too. */
  private toggleFullScreen(): void {
    if (document.fullscreenElement) void document.exitFullscreen();
    else void (this.node.closest(".demon-pool-box") ?? this.node).requestFullscreen();
  }
}

export default widget((model: Model, el, kernel) => {
  const pool = new Pool(model);
  el.append(pool.node);
  pool.render();
  // Jupyter may deliver a snapshot after the answer that followed it.
  const events = ["msg:custom", "change:_snapshot"];
  for (const event of events) model.on(event, pool.answered);
  if (kernel) pool.send({ do: "poll" });
  const stops = [
    () => events.forEach((event) => model.off(event, pool.answered)),
    () => pool.connection.close(),
    pool.chart.watchSize(),
    followTheme(pool.node, el),
    watchKernelLoss(model, pool.connection.giveUp),
  ];
  return () => stops.forEach((stop) => stop());
});

function summaryOf({ score, moves, help }: PlayerRow): string {
  return `Score ${score}, ${counted(moves, "move")}, ${help || "no help"}`;
}
