/** The messages so far. It only ever appends, so a long one costs no more to add to than a short one. */
import { byId, element } from "./dom.js";
import { sameDay, time, withWord } from "./language.js";
import { drawMessage } from "./message.js";

const PAUSE = 5 * 60_000; // After this long, the same author gets a new byline.
const log = byId("transcript");
const unsentList = byId("unsent");
let last;
let unsentShown;

export function append(messages) {
  const drawn = document.createDocumentFragment();
  for (const message of messages) {
    const newDay = !last || !sameDay(last.at, message.at);
    if (newDay) drawn.append(element("p.day", {}, time(message.at, "day")));
    drawn.append(drawMessage(message, !newDay && continues(last, message)));
    last = message;
  }
  log.append(drawn);
}

export function showUnsent(messages, sending) {
  const state = sending ? "sending" : "waitingToSend";
  const signature = [state, ...messages.map((message) => message.client_id)].join();
  if (signature === unsentShown) return;
  unsentShown = signature;
  unsentList.replaceChildren(...messages.map(({ text }) => drawUnsent(text, state)));
}

export function clear() {
  log.replaceChildren();
  last = undefined;
}

function continues(before, message) {
  const sameAuthor = before.author === message.author && before.data.name === message.data.name;
  return sameAuthor && new Date(message.at) - new Date(before.at) < PAUSE;
}

function drawUnsent(text, state) {
  return element(
    "div.message",
    { "data-author": "customer", "data-state": state },
    withWord(element("p.byline"), state),
    element("div.bubble", { dir: "auto" }, text),
  );
}
