/** The page's language. Elements name their words in data attributes, so it can change at any moment. */
import { element } from "./dom.js";
import { host } from "./host.js";
import { setup } from "./setup.js";
import { WORDS } from "./words.js";

export const LANGUAGE_TAGS = { en: "en", zh: "zh-Hans" };
const TIME_STYLES = {
  clock: { hour: "numeric", minute: "2-digit" },
  date: { month: "short", day: "numeric" },
  day: { dateStyle: "full" },
};
const listeners = [];
let timeFormats;

export let language;

export const onLanguageChange = (listener) => listeners.push(listener);

export function browserLanguage() {
  const wanted = [host?.language ?? "", ...navigator.languages];
  return wanted.map((tag) => tag.split("-")[0]).find((code) => code in LANGUAGE_TAGS) ?? "en";
}

export function setLanguage(code) {
  if (code === language || !(code in LANGUAGE_TAGS)) return;
  language = code;
  document.documentElement.lang = LANGUAGE_TAGS[code];
  // The browser's own variant knows whether the day or the month comes first.
  const locale = navigator.languages.find((tag) => tag.startsWith(`${code}-`)) ?? code;
  timeFormats = Object.fromEntries(
    Object.entries(TIME_STYLES).map(([style, options]) => [style, new Intl.DateTimeFormat(locale, options)]),
  );
  document.querySelectorAll("[data-word], [data-label], [data-placeholder], [data-time]").forEach(translate);
  listeners.forEach((listener) => listener());
}

export function word(name, values = {}) {
  const wording = setup.catalogues[language][WORDS[name]] ?? WORDS[name];
  return wording.replace(/\{(\w+)\}/g, (_, key) => values[key] ?? setup[key]);
}

/** Makes `node` say a word, now and after a change of language. With no name it says nothing. */
export function withWord(node, name, values) {
  if (name) return mark(node, "word", name, values);
  delete node.dataset.word;
  node.replaceChildren();
  return node;
}

/** The same for its accessible name. */
export const withLabel = (node, name, values) => mark(node, "label", name, values);

export const withPlaceholder = (node, name, values) => mark(node, "placeholder", name, values);

export const time = (at, style) => translate(element("time", { datetime: at, "data-time": style }));

export const sameDay = (one, other) => new Date(one).toDateString() === new Date(other).toDateString();

function mark(node, kind, name, values) {
  node.dataset[kind] = name;
  if (values) node.dataset.values = JSON.stringify(values);
  return translate(node);
}

function translate(node) {
  const marks = node.dataset;
  const values = JSON.parse(marks.values ?? "{}");
  if (marks.word) node.textContent = word(marks.word, values);
  if (marks.label) node.setAttribute("aria-label", word(marks.label, values));
  if (marks.placeholder) node.placeholder = word(marks.placeholder, values);
  if (marks.time) node.textContent = timeFormats[marks.time].format(new Date(node.dateTime));
  return node;
}
