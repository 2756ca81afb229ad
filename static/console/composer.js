import { act } from "./actions.js";

const form = document.querySelector("#composer");
const box = form.elements.text;
const saved = form.querySelector("#saved");
const savedButton = form.querySelector("#show-saved");
const chooser = form.querySelector("#files");
const DRAFTS = `drafts:${location.pathname}`;

const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
const mode = () => form.querySelector("[name=action]:checked");
const offered = () => [...saved.querySelectorAll("button:not([hidden])")];
// Each mode has a draft of its own, so nothing can turn a private note into words for the customer.
const { last, drafts = {} } = JSON.parse(sessionStorage.getItem(DRAFTS)) ?? {};
let sending = Promise.resolve();

function keep(action, text, id = newId()) {
  if (text) drafts[action] = { text, id };
  else delete drafts[action];
  sessionStorage.setItem(DRAFTS, JSON.stringify({ last: action, drafts }));
}

const changed = () => keep(mode().value, box.value);

function showDraft(action) {
  if (drafts[action]) (form.querySelector(`[name=action][value=${action}]`) ?? mode()).checked = true;
  box.placeholder = mode().dataset.hint;
  box.value = drafts[mode().value]?.text ?? "";
}

function offerSaved(search) {
  saved.hidden = search === null;
  savedButton.ariaExpanded = !saved.hidden;
  for (const reply of saved.querySelectorAll("button")) {
    reply.hidden = !reply.textContent.toLowerCase().includes(search?.toLowerCase());
  }
}

function showFiles(files) {
  const list = new DataTransfer();
  for (const file of files) list.items.add(file);
  chooser.files = list.files;
  const chosen = form.querySelector("#chosen");
  chosen.textContent = files.map((file) => file.name).join(", ") || chosen.dataset.none;
}

async function send(fields, files) {
  if (await act(fields, files)) return;
  if (files.length) showFiles(files);
  // It goes back into its draft, ahead of whatever was typed meanwhile. Unchanged, it keeps its id.
  const meanwhile = drafts[fields.action]?.text;
  if (meanwhile) keep(fields.action, `${fields.text}\n${meanwhile}`);
  else keep(fields.action, fields.text, fields.client_id);
  showDraft(box.value ? mode().value : fields.action);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const files = mode().value === "reply" && chooser ? [...chooser.files] : [];
  if (!box.value.trim() && !files.length) return;
  if (files.length) showFiles([]);
  const fields = { ...Object.fromEntries(new FormData(form)), client_id: drafts[mode().value]?.id ?? newId() };
  box.value = "";
  changed();
  offerSaved(null);
  document.querySelector(".transcript").scrollTop = 0;
  sending = sending.then(() => send(fields, files)); // one at a time, so that they keep their order
});

box.addEventListener("input", () => {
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

document.addEventListener("click", ({ target }) => {
  if (!target.dataset.suggestion) return;
  form.querySelector("[data-key=r]").click();
  box.value = [box.value, target.dataset.suggestion].filter(Boolean).join("\n");
  changed();
});

chooser?.addEventListener("input", () => showFiles([...chooser.files]));
savedButton.addEventListener("click", () => offerSaved(saved.hidden ? "" : null));
form.querySelector(".modes").addEventListener("click", ({ target }) => {
  if (target.name !== "action") return;
  showDraft();
  box.focus();
});

if (box.value) changed(); // typed before this script had loaded
showDraft(box.value ? undefined : last);
