/** The customer's conversations: beside the chat on a wide screen, and in a drawer on a narrow one. */
import { byId, closeOnRequest, element, onPress } from "./dom.js";
import { sameDay, time, withWord } from "./language.js";

const TITLE_LENGTH = 80;
const drawer = byId("drawer");
const entries = byId("conversations");
let conversations = [];
let selected;

export function listen({ onOpen, onStart }) {
  byId("menu").addEventListener("click", () => {
    drawer.append(byId("sidebar"));
    drawer.showModal();
  });
  drawer.addEventListener("close", () => drawer.open || byId("page").prepend(byId("sidebar")));
  closeOnRequest(drawer);
  entries.addEventListener("click", ({ target }) => {
    const id = target.closest("button")?.value;
    if (!id) return;
    drawer.close();
    onOpen(id);
  });
  for (const button of document.querySelectorAll("[data-start]")) {
    onPress(button, () => {
      drawer.close();
      onStart();
    });
  }
}

export const others = () => conversations.map(({ id }) => id).filter((id) => id !== selected);

export function list(all) {
  conversations = all;
  draw();
}

export function add(conversation) {
  list([conversation, ...conversations]);
}

export function select(id) {
  selected = id;
  draw();
}

/** Keeps a conversation's entry up to date with its new messages. */
export function note(id, messages) {
  const conversation = conversations.find((known) => known.id === id);
  if (!conversation) return;
  const first = messages.find(({ author }) => author === "customer");
  conversation.title ||= (first?.text || first?.data.files?.[0].name)?.slice(0, TITLE_LENGTH);
  conversation.updated_at = messages.at(-1).at;
  draw();
}

function draw() {
  const focused = entries.contains(document.activeElement) && document.activeElement.value;
  entries.replaceChildren(...conversations.map(entry));
  [...entries.querySelectorAll("button")].find((button) => button.value === focused)?.focus();
}

function entry({ id, title, updated_at }) {
  const button = element(
    "button",
    { type: "button", value: id, "aria-current": id === selected },
    title ? element("span", { dir: "auto" }, title) : withWord(element("span"), "untitled"),
    time(updated_at, sameDay(updated_at, Date.now()) ? "clock" : "date"),
  );
  return element("li", {}, button);
}
