/** Follows the host's light or dark theme. */

function hostIsDark(node: Element): boolean {
  const declared = document.body.dataset.jpThemeLight;
  // The play page follows the system's theme, and not that of the Jupyter hidden behind it.
  if (declared && !document.getElementById("demon-stage")) return declared === "false";
  // Other hosts have no common flag, but a dark page has light text.
  const [red = 0, green = 0, blue = 0] = rgb(getComputedStyle(node).color);
  return 0.3 * red + 0.59 * green + 0.11 * blue > 140;
}

/** A canvas turns any CSS colour, oklch() included, into red, green and blue. */
function rgb(colour: string): number[] {
  const context = document.createElement("canvas").getContext("2d");
  if (!context) return [];
  context.fillStyle = colour;
  context.fillRect(0, 0, 1, 1);
  return [...context.getImageData(0, 0, 1, 1).data];
}

/** Keeps `data-theme` on `node` in step with the page around `host`. Returns a way to stop. */
export function followTheme(node: HTMLElement, host: Element): () => void {
  const stage = document.getElementById("demon-stage");
  const update = () => {
    node.dataset.theme = hostIsDark(host.isConnected ? host : (stage ?? document.body))
      ? "dark"
      : "light";
  };
  const attributeFilter = ["class", "style", "theme", "data-theme", "data-jp-theme-light"];
  const observer = new MutationObserver(update);
  observer.observe(document.documentElement, { attributeFilter });
  observer.observe(document.body, { attributeFilter });
  const scheme = matchMedia("(prefers-color-scheme: dark)");
  scheme.addEventListener("change", update);
  update();
  return () => {
    observer.disconnect();
    scheme.removeEventListener("change", update);
  };
}
