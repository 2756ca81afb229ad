/** What the chat does only as a widget: it closes, and counts what came while it was closed. */
import * as composer from "./composer.js";
import { byId, isComposing } from "./dom.js";
import { host, on, tell } from "./host.js";
import * as storage from "./storage.js";

let conversation;
let received = []; // the seq of each message that is not the customer's

export function listen() {
  byId("hide").addEventListener("click", () => tell("close"));
  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !isComposing(event) && !document.querySelector("dialog[open]")) tell("close");
  });
  on("shown", ({ shown }) => {
    if (shown) composer.focus();
    count();
  });
  document.addEventListener("visibilitychange", count);
  storage.onChangeInAnotherTab("read:", count);
  if (document.hasFocus()) composer.focus();
}

export function note(id, messages) {
  if (id !== conversation) received = [];
  conversation = id;
  received.push(...messages.filter(({ author }) => author !== "customer").map(({ seq }) => seq));
  count();
}

function count() {
  const key = `read:${conversation}`;
  const unread = () => received.filter((seq) => seq > (storage.read(key) ?? 0));
  if (host.shown && !document.hidden && unread().length) storage.write(key, received.at(-1));
  tell("unread", { count: unread().length });
}
