/** What an empty conversation shows. */
import { byId } from "./dom.js";
import { language, onLanguageChange } from "./language.js";
import { choice } from "./replies.js";

let draw = () => {};

export function offer(starters, say) {
  draw = () => byId("starters").replaceChildren(...starters[language].map((text) => choice(text, say)));
  draw();
}

export function show(visible) {
  byId("welcome").hidden = !visible;
}

onLanguageChange(() => draw());
