import { act } from "./actions.js";

const form = document.querySelector("#composer");
const box = form.elements.text;
const saved = form.querySelector("#saved");
const savedButton = form.querySelector("#show-saved");
const DRAFT = `draft:${location.pathname}`;

const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
const mode = () => form.querySelector("[name=action]:checked");
const offered = () => [...saved.querySelectorAll("button:not([hidden])")];
let clientId = newId();
let sending = Promise.resolve();

function changed() {
  box.placeholder = mode().dataset.hint;
  // With its mode, so that a private note never comes back as a reply.
  if (box.value) sessionStorage.setItem(DRAFT, JSON.stringify([mode().value, box.value]));
  else sessionStorage.removeItem(DRAFT);
}

function offerSaved(search) {
  saved.hidden = search === null;
  savedButton.ariaExpanded = !saved.hidden;
  for (const reply of saved.querySelectorAll("button")) {
    reply.hidden = !reply.textContent.toLowerCase().includes(search?.toLowerCase());
  }
}

async function send(fields) {
  if (await act(fields)) return;
  // It goes back into the box, ahead of whatever was typed meanwhile.
  if (!box.value) clientId = fields.client_id;
  if (!box.value || fields.action === "note") form.querySelector(`[value=${fields.action}]`).checked = true;
  box.value = [fields.text, box.value].filter(Boolean).join("\n");
  changed();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!box.value.trim()) return;
  const fields = { ...Object.fromEntries(new FormData(form)), client_id: clientId };
  [box.value, clientId] = ["", newId()];
  changed();
  offerSaved(null);
  document.querySelector(".transcript").scrollTop = 0;
  sending = sending.then(() => send(fields)); // one at a time, so that they keep their order
});

box.addEventListener("input", () => {
  clientId = newId();
  changed();
  offerSaved(/^\/.*$/.test(box.value) ? box.value.slice(1) : null);
});

form.addEventListener("keydown", (event) => {
  if (event.isComposing || event.keyCode === 229) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Escape") offerSaved(null);
  if (step && !saved.hidden) {
    event.preventDefault();
    (offered()[offered().indexOf(event.target) + step] ?? box).focus();
  } else if (event.key === "Enter" && event.target === box && !event.shiftKey) {
    event.preventDefault();
    if (saved.hidden) form.requestSubmit();
    else offered()[0]?.click();
  }
});

saved.addEventListener("click", ({ target }) => {
  const reply = target.closest("button");
  if (!reply) return;
  if (box.value.startsWith("/")) box.value = "";
  box.setRangeText(reply.value, box.selectionStart, box.selectionEnd, "end");
  offerSaved(null);
  changed();
  box.focus();
});

savedButton.addEventListener("click", () => offerSaved(saved.hidden ? "" : null));
form.querySelector(".modes").addEventListener("click", ({ target }) => {
  if (target.name !== "action") return;
  changed();
  box.focus();
});

const [draftMode, draft] = JSON.parse(sessionStorage.getItem(DRAFT)) ?? [];
if (draft) {
  (form.querySelector(`[value=${draftMode}]`) ?? mode()).checked = true;
  box.value = draft;
}
changed();
