/** Draws one message. */
import { card } from "./cards.js";
import { element, icon } from "./dom.js";
import { drawFiles } from "./files.js";
import { LANGUAGE_TAGS, time, withWord, word } from "./language.js";
import { NEW_TAB, withLinks } from "./links.js";

export const authorName = ({ author, data }) => data.name || word(author);

/** An operator's question, whose answer goes to the approval that waits. */
export const isEnquiry = ({ data }) => data.question?.name === "enquiry";

/** A message that `continues` its author's previous one keeps its byline for screen readers only. */
export function drawMessage(message, continues) {
  const { seq, author, text, data, at } = message;
  const name = data.name ? element("span", {}, data.name) : withWord(element("span"), author);
  const body = [drawFiles(data.files), (text || data.html) && content(message), data.card && card(data.card)];
  return element(
    continues ? "div.message.continues" : "div.message",
    { "data-author": author, "data-seq": seq },
    !continues && author !== "customer" && avatar(message),
    element(continues ? "p.unseen" : "p.byline", {}, name, " ", time(at, "clock")),
    isEnquiry(message) && withWord(element("span.badge", { "data-status": "pending" }), "enquiry"),
    // A question comes after its card, so that it stays in sight beside its buttons.
    data.question ? body.reverse() : body,
    data.sources?.length > 0 && sources(data.sources),
  );
}

export function content({ author, text, data }) {
  // The assistant passes on operators' notes. An email address in its words is the customer's own.
  const words = author === "customer" ? text : withLinks(text ?? "", { emails: author === "operator" });
  const bubble = element("div.bubble", { dir: "auto", lang: data.tongue ?? LANGUAGE_TAGS[data.language] }, words);
  // Code cannot check a translation of what the customer may rely on, so its own words go with it.
  if (data.original) bubble.append(element("small.original", { dir: "auto", lang: LANGUAGE_TAGS[data.language] }, data.original));
  if (author !== "assistant" || !data.html) return bubble;
  bubble.classList.add("prose");
  bubble.innerHTML = data.html; // The server has sanitised it. Nothing else on this page is taken as markup.
  for (const link of bubble.querySelectorAll("a")) Object.assign(link, NEW_TAB);
  return bubble;
}

function avatar({ author, data }) {
  const initial = author === "operator" && [...(data.name ?? "")][0]?.toUpperCase();
  return element("span.avatar", { "aria-hidden": "true" }, initial || icon("chat"));
}

function sources(list) {
  return element("div.sources", {}, withWord(element("span"), "sources"), list.map(source));
}

function source({ title, url }) {
  const isWebAddress = /^(https?:\/)?\//i.test(url ?? "");
  return element(
    isWebAddress ? "a.source" : "span.source",
    isWebAddress ? { href: url, ...NEW_TAB } : {},
    icon("page"),
    title,
  );
}
