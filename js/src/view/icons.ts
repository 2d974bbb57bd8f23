/** The buttons' icons, each one SVG path on a grid of 24 by 24. */
import { svgElement } from "./dom";

const STROKES = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5m5-5H10a5 5 0 0 0 0 10h3",
  restart: "M6 5v14M19 5l-9 7 9 7z",
  redeal: "M19.5 12a7.5 7.5 0 1 1-2.5-5.600M18 2.5v4.5h-4.5",
  deal: "M9 3h10v14H9zM5 7v14h10",
  hint: "M9.5 21h5M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  solution: "M2 12q10-13 20 0-10 13-20 0zM12 9.5a2.5 2.5 0 1 0 .01 0",
  share: "M12 15V3M8 7l4-4 4 4M8 11H5v10h14V11h-3",
  more: "M4 7h16M4 12h16M4 17h16",
  close: "m6 6 12 12M18 6 6 18",
  down: "m7 10 5 5 5-5",
  tick: "m5 13 5 5 9-11",
  panel: "M3 4.5h18v15H3zM14.5 4.5v15",
};

export type IconName = keyof typeof STROKES;

export function icon(name: IconName): SVGElement {
  const svg = svgElement("svg", {
    class: "demon-icon",
    viewBox: "0 0 24 24",
    "aria-hidden": "true",
  });
  svg.append(svgElement("path", { d: STROKES[name] }));
  return svg;
}
