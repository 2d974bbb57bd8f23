/** The entry point of `live_plot()`: the chart, in an output of its own. */
import "../styles/plot.css";
import { element, setAttribute, setText } from "../view/dom";
import { Chart } from "./chart";
import { moveCount, sizeAt } from "./progress";
import { Throttle } from "./throttle";
import { type Hosted, watchKernelLoss } from "../transport/kernel-status";
import type { PlotSnapshot } from "../transport/protocol";
import { followTheme } from "../view/theme";

const KERNEL_LOST =
  "Python has restarted. Run the board's cell, then this one, to see the plot again.";

interface Model extends Hosted {
  get(name: "_snapshot"): PlotSnapshot;
  on(event: string, listener: () => void): void;
  off(event: string, listener: () => void): void;
}

export default {
  render({ model, el }: { model: Model; el: HTMLElement }): () => void {
    const chart = new Chart();
    const notice = element("div", "demon-plot-notice", { role: "status" });
    const node = el.appendChild(element("div", "demon-plot", {}, notice, chart.node));
    let kernelLost = false;
    const redraw = new Throttle(() => {
      const snapshot = model.get("_snapshot");
      const moves = moveCount(snapshot);
      chart.draw(snapshot);
      setText(notice, kernelLost ? KERNEL_LOST : (snapshot.notice ?? ""));
      setAttribute(node, "data-score", String(sizeAt(snapshot, moves, 0)));
      setAttribute(node, "data-move-count", String(moves));
    });
    redraw.now();
    model.on("change:_snapshot", redraw.soon);
    const stops = [
      chart.axes.watchSize(redraw.now),
      followTheme(node, el),
      watchKernelLoss(model, () => {
        kernelLost = true;
        redraw.now();
      }),
    ];
    return () => {
      redraw.cancel();
      model.off("change:_snapshot", redraw.soon);
      stops.forEach((stop) => stop());
    };
  },
};
