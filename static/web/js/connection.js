/** A websocket that comes back by itself, also when it died without closing, as it does when a phone sleeps. */
import { socketProtocols } from "./api.js";

const PING_EVERY = 20_000;
const ANSWER_WITHIN = 12_000;

/** Milliseconds before the next try. Spread out, so that a restarted server is not met by everyone at once. */
export const backOff = (failures) => Math.min(250 * 2 ** failures, 5000) * (0.5 + Math.random() / 2);

export class Connection {
  #socket;
  #failures = 0;
  #retry;
  #deadline;
  #heartbeat;
  #listening = new AbortController();

  /** `path()` is asked on each try. `onDown(opened)` hears whether the handshake had succeeded. */
  constructor({ path, onFrame, onDown }) {
    Object.assign(this, { path, onFrame, onDown });
    const { signal } = this.#listening;
    addEventListener("online", () => this.#wake(), { signal });
    addEventListener("pageshow", () => this.#wake(), { signal });
    addEventListener("offline", () => this.#socket && this.#fail(true), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake(), { signal });
    this.#heartbeat = setInterval(() => this.send({ type: "ping" }), PING_EVERY);
    this.#connect();
  }

  send(frame) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(frame));
    this.#expectAnswer();
  }

  close() {
    this.#listening.abort();
    clearInterval(this.#heartbeat);
    this.#hangUp();
  }

  #connect() {
    this.#hangUp();
    let opened = false;
    this.#socket = new WebSocket(location.origin.replace(/^http/, "ws") + this.path(), socketProtocols());
    this.#socket.onopen = () => (opened = true);
    this.#socket.onclose = () => this.#fail(opened);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#expectAnswer();
  }

  #receive(frame) {
    this.#expectNothing();
    if (frame.type === "status") this.#failures = 0;
    this.onFrame(frame);
  }

  #wake() {
    if (this.#socket) this.send({ type: "ping" });
    else this.#connect();
  }

  #fail(opened) {
    this.#hangUp();
    this.#retry = setTimeout(() => this.#connect(), backOff(this.#failures++));
    this.onDown(opened);
  }

  #expectAnswer() {
    this.#deadline ??= setTimeout(() => this.#fail(true), ANSWER_WITHIN);
  }

  #expectNothing() {
    clearTimeout(this.#deadline);
    this.#deadline = undefined;
  }

  // A dead socket can take minutes to finish closing, so nothing waits for it or listens to it.
  #hangUp() {
    clearTimeout(this.#retry);
    this.#expectNothing();
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = undefined;
  }
}
