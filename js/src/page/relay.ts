/** The model that the board expects of a widget, made from the play page's messages. */
import type { Model } from "../transport/channel";
import type { Hosted } from "../transport/kernel-status";
import type { Reply, Snapshot } from "../transport/protocol";

type Listener = (reply: Reply) => void;

export class Relay implements Model {
  private listeners: [event: string, listener: Listener][] = [];

  constructor(
    private snapshot: Snapshot,
    readonly send: (command: object) => void,
    readonly widget_manager?: Hosted["widget_manager"],
  ) {}

  get(): Snapshot {
    return this.snapshot;
  }

  on(event: string, listener: Listener): void {
    this.listeners.push([event, listener]);
  }

  off(event: string, listener: Listener): void {
    this.listeners = this.listeners.filter((each) => each[0] !== event || each[1] !== listener);
  }

  show(snapshot: Snapshot): void {
    this.snapshot = snapshot;
    this.emit("change:_snapshot");
  }

  emit(event: "change:_snapshot" | "msg:custom", reply?: Reply): void {
    for (const [name, listener] of this.listeners) if (name === event) listener(reply as Reply);
  }
}
