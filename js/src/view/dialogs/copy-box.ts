/** Text for the clipboard, which is also shown, to copy by hand where the browser refuses. */
import { element } from "../dom";

export class CopyBox {
  readonly node: HTMLTextAreaElement;

  constructor(
    label: string,
    private readonly say: (words: string) => void,
  ) {
    const attributes = { readonly: "", hidden: "", rows: "3", "aria-label": label };
    this.node = element("textarea", "demon-field", attributes);
  }

  show(text: string): void {
    Object.assign(this.node, { value: text, hidden: false });
  }

  async copy(text: string, nextStep: string): Promise<void> {
    this.show(text);
    this.node.focus();
    this.node.select();
    // A site on plain http:// has no navigator.clipboard, and only the older way works there.
    const copied = await (navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    ) ?? document.execCommand("copy"));
    this.say(`${copied ? "Copied." : "Copy the selected text."} ${nextStep}`);
  }
}
