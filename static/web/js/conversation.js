/** One conversation as the server tells it: events come in once and in order, and the outbox goes out. */
import { get } from "./api.js";
import { Connection } from "./connection.js";
import * as outbox from "./outbox.js";

export class Conversation {
  seq = 0; // of the last event shown
  loaded = false;
  live = false; // connected and caught up
  busy = false;
  streamed = "";
  progress = ""; // what the agent is doing meanwhile
  person = null; // `{name}` while an operator has taken over
  #arrived = [];
  #shown = new Set();
  #acknowledged = new Set();
  #inFlight;
  #inForm = false; // where a typing indicator would only push the fields about
  #pause;
  #connection;
  #closed = false;

  /** `listener` has onEvents(events, areHistory), onChange(), onLive(), onRefused(text, detail), onLost(). */
  constructor(id, listener) {
    Object.assign(this, { id, listener });
    this.#connection = new Connection({
      path: () => `/ws/v1/conversations/${id}?after=${this.seq}`,
      onFrame: (frame) => this.#receive(frame),
      onDown: (opened) => this.#goDown(opened),
    });
  }

  get unsent() {
    return outbox.waitingIn(this.id).filter((message) => !this.#shown.has(message.client_id));
  }

  get sending() {
    return this.live && !this.#pause;
  }

  /** One at a time, so that a message which must wait is not overtaken. */
  sendNext() {
    if (!this.sending || this.#inFlight) return;
    this.#inFlight = this.unsent.find((message) => !this.#acknowledged.has(message.client_id));
    if (!this.#inFlight) return;
    this.#inForm = Boolean(this.#inFlight.values);
    this.#connection.send({ type: "message", ...outbox.payload(this.#inFlight) });
  }

  close() {
    this.#closed = true;
    clearTimeout(this.#pause);
    this.#connection.close();
  }

  #receive(frame) {
    if (frame.type === "event") this.#arrived.push(frame.event);
    else if (frame.type === "status") this.#setStatus(frame);
    else if (frame.type === "draft") this.streamed = frame.text;
    else if (frame.type === "progress") Object.assign(this, { progress: frame.text, streamed: "" });
    else if (frame.type === "ack") this.#acknowledge(frame);
    else if (frame.type === "error") this.#handleError(frame);
    // The catch-up is drawn in one go, when the status that ends it arrives.
    if (!this.live) return;
    this.#showArrived();
    this.sendNext();
    this.listener.onChange();
  }

  #setStatus({ busy }) {
    this.busy = busy && !this.#inForm;
    if (!busy) this.streamed = this.progress = "";
    if (this.live) return;
    this.#showArrived();
    this.live = this.loaded = true;
    this.listener.onLive();
  }

  #showArrived() {
    const events = this.#arrived.splice(0).filter((event) => event.seq > this.seq);
    if (!events.length) return;
    this.seq = events.at(-1).seq;
    for (const { type, author, data } of events) {
      if (type === "notice" && "with_person" in data) this.person = data.with_person ? { name: data.name } : null;
      if (type !== "message" && type !== "entry") continue;
      if (author === "assistant") this.streamed = this.progress = "";
      if (author !== "customer") continue;
      this.#shown.add(data.client_id);
      outbox.remove(data.client_id);
    }
    this.listener.onEvents(events, !this.loaded);
  }

  #acknowledge({ client_id }) {
    this.#acknowledged.add(client_id);
    this.#inFlight = undefined;
  }

  #handleError({ client_id, detail, retry_after }) {
    const message = this.#inFlight;
    if (!message || (client_id && client_id !== message.client_id)) return;
    this.#inFlight = undefined;
    if (retry_after == null) {
      outbox.remove(message.client_id);
      this.listener.onRefused(message.text, detail);
    } else {
      this.#pause = setTimeout(() => this.#resume(), retry_after * 1000);
    }
  }

  #resume() {
    this.#pause = undefined;
    this.sendNext();
    this.listener.onChange();
  }

  async #goDown(opened) {
    Object.assign(this, { live: false, busy: false, streamed: "" });
    this.#arrived = [];
    this.#inFlight = undefined;
    this.listener.onChange();
    if (!opened && (await this.#isLost()) && !this.#closed) this.listener.onLost();
  }

  // A browser does not say why a handshake failed. HTTP does.
  #isLost() {
    return get(`/api/v1/conversations/${this.id}`).then(
      () => false,
      ({ status }) => status === 404 || status === 401,
    );
  }
}
