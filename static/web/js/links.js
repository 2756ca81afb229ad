/** Finds the web and email addresses in plain text. Nothing in it is ever taken as markup. */
import { element } from "./dom.js";

export const NEW_TAB = { target: "_blank", rel: "noopener noreferrer" };

// Chinese runs straight on after an address, with no space.
const REST = String.raw`[^\s<>"\u2010-\u206f\u2e80-\u9fff\uff00-\uffef]`;
const EMAIL = String.raw`[\w.+-]+@[a-z\d-]+(?:\.[a-z\d-]+)+`;
const BARE = String.raw`(?:[a-z\d-]+\.)+(?:[a-z]{2,}/${REST}*|(?:com|org|net|cn|uk)\b(?!\.\w))`;
const ADDRESS = new RegExp(String.raw`(?<![\w.@+-])(?:(${EMAIL})|(?:https?://|www\.)${REST}+|${BARE})`, "gi");

/** Strings and links, in order. */
export function withLinks(text, { emails = true } = {}) {
  const parts = [];
  let end = 0;
  for (const { 0: found, 1: email, index } of text.matchAll(ADDRESS)) {
    if (email && !emails) continue;
    const address = withoutPunctuation(found);
    const href = email ? `mailto:${address}` : /^https?:/i.test(address) ? address : `https://${address}`;
    parts.push(text.slice(end, index), element("a", { href, ...NEW_TAB }, address));
    end = index + address.length;
  }
  return [...parts, text.slice(end)];
}

/** A closing bracket belongs to the address only if it has the opening one too. */
function withoutPunctuation(address) {
  const closesNothing = address.split(")").length > address.split("(").length;
  const shorter = address.replace(closesNothing ? /[.,;:!?'\])]$/ : /[.,;:!?'\]]$/, "");
  return shorter === address ? address : withoutPunctuation(shorter);
}
