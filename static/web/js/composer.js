/** The box that the customer writes in, and the draft that it keeps for each conversation. */
import * as attaching from "./attaching.js";
import { byId, isComposing } from "./dom.js";
import { withPlaceholder, withWord } from "./language.js";
import * as storage from "./storage.js";

const LIMIT = 8000;
const COUNT_FROM = 7500;
const box = byId("text");
const touchScreen = matchMedia("(pointer: coarse)");
let conversation = null;
let sendOnceUploaded = false;

const draftKey = (id) => `draft:${id}`;
const lines = (...texts) => texts.filter(Boolean).join("\n");
// The server counts characters, where `length` would count an emoji as two.
const length = () => [...box.value.trim()].length;

export function listen(say) {
  attaching.listen((failed) => {
    showLength(length());
    sendOnceUploaded &&= !failed;
    if (sendOnceUploaded) submit(say);
  });
  byId("composer").addEventListener("submit", (event) => {
    event.preventDefault();
    submit(say);
  });
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    submit(say);
  });
  box.addEventListener("input", () => setText(box.value));
  // Taking the focus from the box would close a phone's keyboard after every message.
  byId("send").addEventListener("mousedown", (event) => event.preventDefault());
  addEventListener("resize", fitText);
  storage.onChangeInAnotherTab("draft:", () => openDraft(conversation));
  if (!touchScreen.matches && window === top) box.focus();
}

export function openDraft(id) {
  sendOnceUploaded &&= id === conversation;
  conversation = id;
  attaching.open(id);
  showText(storage.read(draftKey(id)) ?? "");
}

export function moveDraft(from, to) {
  const moved = storage.read(draftKey(from));
  if (!moved) return;
  storage.write(draftKey(to), lines(storage.read(draftKey(to)), moved));
  storage.remove(draftKey(from));
}

export function dropDraft() {
  attaching.take();
  setText("");
}

/** Says who will read it, when that is a person. */
export function addressTo(name) {
  withPlaceholder(box, name ? "writeTo" : "write", { name });
}

export function giveBack(text, detail) {
  setText(lines(text, box.value));
  complain("refused", { detail });
}

export function complain(name, values) {
  withWord(byId("problem"), name, values);
}

/** On a touch screen it does not raise the keyboard, which would cover the reply. */
export function focus() {
  if (document.activeElement === box) return;
  (touchScreen.matches ? byId("scroller") : box).focus({ preventScroll: true });
}

function submit(say) {
  const text = box.value.trim();
  if (length() > LIMIT) return complain("tooLong", { limit: LIMIT.toLocaleString("en") });
  sendOnceUploaded = attaching.isUploading();
  if (sendOnceUploaded || !(text || attaching.hasFiles())) return;
  say(text, undefined, attaching.take());
  setText("");
}

function setText(text) {
  if (text) storage.write(draftKey(conversation), text);
  else storage.remove(draftKey(conversation));
  showText(text);
}

function showText(text) {
  if (box.value !== text) box.value = text; // Setting it needlessly would end a composition.
  complain(undefined);
  showLength(length());
  fitText();
}

function showLength(count) {
  Object.assign(byId("length"), { hidden: count < COUNT_FROM, textContent: `${count} / ${LIMIT}` });
  box.setAttribute("aria-invalid", count > LIMIT);
  byId("send").setAttribute("aria-disabled", count === 0 && !attaching.hasFiles());
}

// The form holds its height meanwhile, or the transcript above would be scrolled by the measuring.
function fitText() {
  box.form.style.minHeight = `${box.form.offsetHeight}px`;
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight}px`;
  box.form.style.minHeight = "";
}
