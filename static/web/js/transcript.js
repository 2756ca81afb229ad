/** The messages so far. It only ever appends, so a long one costs no more to add to than a short one. */
import { byId, element } from "./dom.js";
import { drawFiles } from "./files.js";
import { sameDay, time, withWord } from "./language.js";
import { drawMessage } from "./message.js";
import * as ratings from "./ratings.js";

const PAUSE = 5 * 60_000; // After this long, the same author gets a new byline.
const log = byId("transcript");
const unsentList = byId("unsent");
let last;
let unsentShown;

export function append(events, conversation) {
  for (const event of events) {
    if (event.type === "message") appendMessage(event);
    else if (event.type === "notice") appendNotice(event);
    else if (event.type === "rating_request") appendRating(ratings.drawRequest(event, conversation));
    else if (event.type === "rating") ratings.showScore(event.data);
  }
}

function appendMessage(message) {
  const newDay = !last || !sameDay(last.at, message.at);
  if (newDay) log.append(element("p.day", {}, time(message.at, "day")));
  const follows = !newDay && log.lastChild.matches(".message") && continues(last, message);
  log.append(drawMessage(message, follows));
  last = message;
}

function appendNotice({ text }) {
  log.append(element("p.aside", {}, element("span", { dir: "auto" }, text)));
}

// A question stays beside its buttons.
function appendRating(card) {
  log.insertBefore(card, last?.data.question ? log.lastChild : null);
}

export function showUnsent(messages, sending) {
  const state = sending ? "sending" : "waitingToSend";
  const signature = [state, ...messages.map((message) => message.client_id)].join();
  if (signature === unsentShown) return;
  unsentShown = signature;
  unsentList.replaceChildren(...messages.map((message) => drawUnsent(message, state)));
}

export function clear() {
  log.replaceChildren();
  last = undefined;
}

function continues(before, message) {
  const sameAuthor = before.author === message.author && before.data.name === message.data.name;
  return sameAuthor && new Date(message.at) - new Date(before.at) < PAUSE;
}

function drawUnsent({ text, files }, state) {
  return element(
    "div.message",
    { "data-author": "customer", "data-state": state },
    withWord(element("p.byline"), state),
    drawFiles(files),
    text && element("div.bubble", { dir: "auto" }, text),
  );
}
