/** What every widget of ours needs of anywidget and of Jupyter, before it draws. */
import "../styles/host.css";

type Handler = (message: object) => Promise<void>;

/** Jupyter's own model, which anywidget wraps. */
interface JupyterModel {
  comm_live?: boolean;
  comm?: { on_msg(handler: Handler): void; send(data: object): void };
  _handle_comm_msg: Handler;
}

interface Wrapped {
  get(name: "_id"): string;
  widget_manager?: { create_view?: unknown; get_model(id: string): Promise<JupyterModel> };
}

/**
 * If a module takes over 2 s to load, anywidget refuses every later message from Python. Those are
 * then led past it, to Jupyter's own handler, and Python is asked for the state that was missed.
 */
async function mendSlowStart(model: JupyterModel): Promise<void> {
  try {
    await model._handle_comm_msg({ content: { data: {} } });
  } catch {
    const inherited: JupyterModel = Object.getPrototypeOf(Object.getPrototypeOf(model));
    model.comm?.on_msg(inherited._handle_comm_msg.bind(model));
    model.comm?.send({ method: "request_state" });
  }
}

/** An exported page has no kernel. */
type Kernel = "jupyter" | "other" | null;

export function widget<Model>(draw: (model: Model, el: HTMLElement, kernel: Kernel) => () => void) {
  return {
    async render({ model, el }: { model: Model & Wrapped; el: HTMLElement }): Promise<() => void> {
      const manager = model.widget_manager;
      // Hosts such as marimo have a model of their own, which needs no mending.
      const own = manager?.create_view ? await manager.get_model(model.get("_id")) : undefined;
      if (own?.comm) await mendSlowStart(own);
      return draw(model, el, own ? (own.comm_live === false ? null : "jupyter") : "other");
    },
  };
}

/** Python shows a picture below a widget, for when there is none. The widget hides it. */
export function hideStill(id: string): HTMLElement {
  const style = document.createElement("style");
  style.textContent = `.${CSS.escape(id)}{display:none}`;
  return style;
}
