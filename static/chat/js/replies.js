/** The buttons of the latest message. Each sends plain text, as an answer to that message and no other. */
import { byId, element, onPress } from "./dom.js";
import { withLabel } from "./language.js";
import { drawPicker } from "./picker.js";

const area = byId("replies");

export function offer({ seq, data: { picker, choices } }, say) {
  const answer = (text) => say(text, seq);
  clear();
  if (picker) area.append(drawPicker(picker, answer));
  if (!choices?.length) return;
  const group = element(
    "div.choices",
    { role: "group" },
    choices.map((text) => choice(text, answer)),
  );
  area.append(withLabel(group, "quickReplies"));
}

export function choice(text, answer) {
  return onPress(element("button.choice", { type: "button" }, text), () => answer(text));
}

export function show(visible) {
  area.hidden = !visible;
}

export function clear() {
  // Focus on a removed button would fall back to the top of the page.
  if (area.contains(document.activeElement)) byId("scroller").focus({ preventScroll: true });
  area.replaceChildren();
}
