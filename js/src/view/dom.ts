/** Small helpers for building the page. Words always go in as text, never as markup. */

type Child = Node | string;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  if (className) node.className = className;
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export function svgElement(tag: string, attributes: Record<string, string | number>): SVGElement {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  return node;
}

export function button(content: Child | Child[], press: () => void, className = ""): HTMLElement {
  const node = element("button", `demon-button ${className}`, { type: "button" });
  node.append(...[content].flat());
  node.addEventListener("click", ({ detail }) => {
    // Safari does not focus a button that is clicked.
    if (detail > 0) node.focus({ preventScroll: true });
    if (node.getAttribute("aria-disabled") !== "true") press();
  });
  return node;
}

/** A truly disabled button would drop the focus to the page, where keys are Jupyter's again. */
export function setEnabled(node: HTMLElement, enabled: boolean): void {
  setAttribute(node, "aria-disabled", String(!enabled));
}

// The setters skip unchanged values: every write makes the browser restyle part of the notebook.

export function setAttribute(node: Element, name: string, value: string): void {
  if (node.getAttribute(name) !== value) node.setAttribute(name, value);
}

export function setVariable(node: HTMLElement, name: string, value: number): void {
  if (node.style.getPropertyValue(name) !== String(value))
    node.style.setProperty(name, String(value));
}

export function setText(node: Element, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** Instructions are written for a mouse. With a finger, one tap does what a double click does. */
export function forPointer(words: string): string {
  if (!/click/i.test(words) || !matchMedia("(pointer: coarse)").matches) return words;
  return words.replace(/\b(Double click|Click)\b/g, "Tap").replace(/\b(double )?click\b/g, "tap");
}

/** As `setText`, with each card that is named in its suit's colour. */
export function setWords(node: Element, written: string): void {
  const words = forPointer(written);
  if (node.textContent === words) return;
  const parts = words.split(/((?:10|[2-9AJQK])[♣♦♥♠])/).map((part, index) => {
    const colour = /[♦♥]/.test(part) ? "demon-named demon-red" : "demon-named";
    return index % 2 ? element("span", colour, {}, part) : part;
  });
  node.replaceChildren(...parts);
}

export function setShown(node: HTMLElement, shown: boolean): void {
  node.toggleAttribute("hidden", !shown);
}

/** Makes `children` the children of `parent`, leaving alone those already in place. */
export function setChildren(parent: Element, children: Element[]): void {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => {
    const present = parent.children[index] ?? null;
    if (present !== child) parent.insertBefore(child, present);
  });
}

/** The focused element if it is inside `node`, which may be in a shadow root. */
export function focusWithin(node: Element): HTMLElement | null {
  const active = (node.getRootNode() as Document | ShadowRoot).activeElement;
  return active instanceof HTMLElement && node.contains(active) ? active : null;
}
