/** Shows files. They are fetched by script, since in the widget an <img> could not say who is asking. */
import { download } from "./api.js";
import { byId, closeOnRequest, element, icon } from "./dom.js";
import { withLabel, withWord } from "./language.js";

const viewer = byId("viewer");
const fetched = new Map();

export const isImage = ({ type }) => type.startsWith("image/");

/** An upload of this tab's own need not be fetched back. */
export function remember({ url, type }, blob) {
  fetched.set(url, URL.createObjectURL(new Blob([blob], { type })));
}

export function drawFiles(files) {
  return files?.length > 0 && element("div.files", {}, files.map(drawFile));
}

export function preview(file) {
  if (!isImage(file) || !file.url) return description(file);
  const image = element("img", { alt: file.name });
  localAddress(file).then(
    (address) => (image.src = address),
    () => image.replaceWith(description(file)),
  );
  return image;
}

function description({ name, size }) {
  const amount = size < 2 ** 20 ? `${Math.ceil(size / 2 ** 10)} kB` : `${(size / 2 ** 20).toFixed(1)} MB`;
  const words = element("span", {}, element("b", { dir: "auto" }, name), element("small", {}, amount));
  return element("span.document", {}, icon("page"), words);
}

function drawFile(file) {
  const button = element("button.file", { type: "button" }, preview(file));
  button.addEventListener("click", () => open(file).catch(() => withWord(byId("problem"), "fileUnavailable")));
  return withLabel(button, "openFile", { name: file.name });
}

async function open(file) {
  const address = await localAddress(file);
  if (!isImage(file)) return element("a", { href: address, download: file.name }).click();
  Object.assign(viewer.querySelector("img"), { src: address, alt: file.name });
  viewer.showModal();
}

async function localAddress(file) {
  if (!fetched.has(file.url)) remember(file, await download(file.url));
  return fetched.get(file.url);
}

closeOnRequest(viewer);
