/** The entry point of `live_plot()` and `live_figure()`: a chart or an image, in its own output. */
import "../styles/plot.css";
import { element, setAttribute, setShown, setText } from "../view/dom";
import { Chart } from "./chart";
import { Throttle } from "./throttle";
import { Connection } from "../transport/connection";
import { hideStill, widget } from "../transport/host";
import { type Hosted, watchKernelLoss } from "../transport/kernel-status";
import type { PlotRequest, PlotSnapshot } from "../transport/protocol";
import { followTheme } from "../view/theme";

const KERNEL_LOST =
  "Python has restarted. Run the board's cell, then this one, to see the plot again.";
/** Jupyter is slow to replace a still picture, so that waits for a pause of this length. */
const PAUSE_MS = 1500;

interface Model extends Hosted {
  get(name: "_snapshot"): PlotSnapshot;
  get(name: "_image"): string;
  send(message: PlotRequest): void;
  on(event: string, listener: () => void): void;
  off(event: string, listener: () => void): void;
}

/** How many displays each plot has. Python does no work for one that has none. */
const displays = new Map<string, number>();

function countDisplays(id: string, change: number): number {
  displays.set(id, (displays.get(id) ?? 0) + change);
  return displays.get(id) ?? 0;
}

/** Asks for what is still to come. Each move puts that off, so that it keeps out of a click's way. */
function keepAsking(model: Model): () => void {
  const connection = new Connection(model, 0, () => undefined);
  const poll = () => connection.send({ do: "poll" });
  let pictured = model.get("_snapshot");
  const pause = () => {
    pictured = model.get("_snapshot");
    connection.send({ do: "pause" });
  };
  const heard = () => {
    const { pollMs } = model.get("_snapshot");
    if (pollMs) connection.pollAfter(pollMs, poll);
    else if (pictured !== model.get("_snapshot")) connection.pollAfter(PAUSE_MS, pause);
  };
  const events = ["msg:custom", "change:_snapshot"];
  const { stillId } = model.get("_snapshot");
  for (const event of events) model.on(event, heard);
  countDisplays(stillId, 1);
  poll();
  return () => {
    for (const event of events) model.off(event, heard);
    connection.close();
    if (!countDisplays(stillId, -1)) connection.send({ do: "rest" });
  };
}

export default widget((model: Model, el, kernel) => {
  const { progress, stillId } = model.get("_snapshot");
  const chart = progress ? new Chart() : null;
  const image = element("img", "", { alt: "A drawing of the game" });
  const notice = element("div", "demon-plot-notice", { role: "status" });
  const faults = element("div", "demon-plot-faults", { role: "status" });
  const node = element("div", "demon-plot", {}, notice, chart?.node ?? image, faults);
  el.classList.add("demon-host", "demon-plot-host");
  el.append(hideStill(stillId), node);

  let kernelLost = false;
  const redraw = new Throttle(() => {
    const snapshot = model.get("_snapshot");
    if (snapshot.progress) chart?.draw(snapshot.progress);
    // The browser shows the last image until the next is ready, so nothing flickers.
    setAttribute(image, "src", model.get("_image"));
    setShown(image, model.get("_image") !== "");
    setText(notice, kernelLost ? KERNEL_LOST : (snapshot.notice ?? ""));
    setText(faults, snapshot.faults.join("\n"));
    setAttribute(node, "data-score", String(snapshot.score));
    setAttribute(node, "data-move-count", String(snapshot.moveCount));
    setAttribute(node, "aria-busy", String(!!snapshot.pollMs));
  });
  redraw.now();
  const events = ["change:_snapshot", "change:_image"];
  for (const event of events) model.on(event, redraw.soon);
  const stops = [
    chart?.axes.watchSize(redraw.now),
    followTheme(node, el),
    watchKernelLoss(model, () => {
      kernelLost = true;
      redraw.now();
    }),
    kernel ? keepAsking(model) : undefined,
  ];
  return () => {
    redraw.cancel();
    for (const event of events) model.off(event, redraw.soon);
    stops.forEach((stop) => stop?.());
  };
});
