/** Where the play page and the lessons are, as seen from this page. */

/** The root of the site that `demon lite` built, if this page is part of one. */
function siteRoot(): URL | null {
  const config = document.getElementById("jupyter-config-data")?.textContent;
  const { demonSiteUrl } = JSON.parse(config || "{}") as { demonSiteUrl?: string };
  return demonSiteUrl ? new URL(demonSiteUrl, location.href) : null;
}

/** `node` is part of a board. The address leaves out the query, which may hold a server's token. */
export function playAddress(node: Element): string | null {
  const root = siteRoot();
  if (root) return new URL("play/", root).href;
  return node.closest(".demon-page") ? location.origin + location.pathname : null;
}

/** Null where Voilà runs by itself, with no JupyterLab beside it. */
export function lessonsAddress(): string | null {
  const root = siteRoot();
  if (root) return new URL("lab/index.html?path=01-play.ipynb", root).href;
  const [, server, folder] = /^(.*)\/voila\/render\/(.*?)[^/]*$/.exec(location.pathname) ?? [];
  return server === undefined ? null : `${server}/lab/tree/${folder}01-play.ipynb`;
}
