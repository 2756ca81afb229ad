/** Tells of each finished reply once: to a screen reader, and in the title of a tab that is out of sight. */
import { byId, element } from "./dom.js";
import { onLanguageChange, word } from "./language.js";
import { authorName, content } from "./message.js";

const KEPT = 10;
const region = byId("announcer");
let unread = 0;

export function announce(message) {
  const { choices = [], picker } = message.data;
  const options = [...(picker?.options.map((option) => option.label) ?? []), ...choices];
  const said = word("said", { name: authorName(message), text: content(message).textContent });
  const offered = options.length ? ` ${word("offered", { options: options.join("; ") })}` : "";
  region.append(element("p", {}, message.type === "notice" ? message.text : said + offered));
  if (region.childElementCount > KEPT) region.firstChild.remove();
  if (document.hidden) setUnread(unread + 1);
}

export function clear() {
  region.replaceChildren();
  setUnread(0);
}

function setUnread(count) {
  unread = count;
  document.title = (unread ? `(${unread}) ` : "") + word("title");
}

onLanguageChange(() => setUnread(unread));
document.addEventListener("visibilitychange", () => document.hidden || setUnread(0));
