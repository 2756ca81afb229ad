/** The files of the message being written. Each is uploaded at once, and is then part of the draft. */
import { upload } from "./api.js";
import { byId, element, icon } from "./dom.js";
import { preview, remember } from "./files.js";
import { withLabel, withWord } from "./language.js";
import { setup } from "./setup.js";
import * as storage from "./storage.js";

const { types, bytes, count } = setup.files;
const chooser = byId("chooser");
const uploading = new Set();
let conversation = null;
let onChange;

const key = (id) => `files:${id}`;
const uploaded = (id = conversation) => storage.read(key(id)) ?? [];
const underWay = () => [...uploading].filter((file) => file.conversation === conversation);
const complain = (name, values) => withWord(byId("problem"), name, values);

export const choose = () => chooser.click();
export const isUploading = () => underWay().length > 0;
export const hasFiles = () => uploaded().length > 0 || isUploading();

export function listen(listener) {
  onChange = listener;
  chooser.accept = [...types, ".heic", ".heif"].join(); // which the server turns into JPEG
  byId("attach").addEventListener("click", choose);
  chooser.addEventListener("change", () => {
    addAll(chooser.files);
    chooser.value = "";
  });
  addEventListener("paste", (event) => {
    // What is copied from a spreadsheet or a document brings a picture of itself along.
    if (!event.clipboardData.files.length || event.clipboardData.types.includes("text/rtf")) return;
    event.preventDefault();
    addAll(event.clipboardData.files);
  });
  for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, onDrag);
  storage.onChangeInAnotherTab("files:", draw);
}

export function open(id) {
  conversation = id;
  draw();
}

export function take() {
  const files = uploaded();
  keep([]);
  return files;
}

function onDrag(event) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  byId("drop").hidden = event.type !== "dragover";
  if (event.type === "drop") addAll(event.dataTransfer.files);
}

function addAll(files) {
  complain(undefined);
  [...files].forEach(add);
  if (matchMedia("(pointer: fine)").matches) byId("text").focus();
}

async function add(blob) {
  const { name, size, type } = blob;
  if (size > bytes) return complain("fileTooLarge", { name, limit: bytes / 2 ** 20 });
  if (uploaded().length + underWay().length >= count) return complain("tooManyFiles", { limit: count });
  const pending = { name, size, type, conversation };
  uploading.add(pending);
  draw();
  try {
    const file = await upload(`/api/v1/conversations/${conversation}/attachments`, blob);
    if (file.type === type) remember(file, blob);
    if (uploading.has(pending)) storage.write(key(pending.conversation), [...uploaded(pending.conversation), file]);
  } catch ({ status, detail }) {
    if (status === 422 && !types.includes(type)) complain("wrongFile", { name });
    else complain(status === 422 || status === 429 ? "fileRefused" : "uploadFailed", { name, detail });
    pending.failed = true;
  }
  uploading.delete(pending);
  draw(pending.failed);
}

function remove(file) {
  uploading.delete(file);
  keep(uploaded().filter(({ id }) => id !== file.id));
  byId("attach").focus();
}

function keep(files) {
  if (files.length) storage.write(key(conversation), files);
  else storage.remove(key(conversation));
  draw();
}

function draw(failed = false) {
  byId("tray").replaceChildren(...[...uploaded(), ...underWay()].map(drawChosen));
  onChange(failed);
}

function drawChosen(file) {
  const button = withLabel(element("button.remove", { type: "button" }, icon("close")), "removeFile", { name: file.name });
  button.addEventListener("click", () => remove(file));
  const progress = !file.id && withLabel(element("progress"), "uploading");
  return element("li", {}, element("span.file", {}, preview(file), progress), button);
}
