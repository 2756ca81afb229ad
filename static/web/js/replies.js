/** The buttons of the latest message. Each sends plain text, as an answer to that message and no other. */
import * as attaching from "./attaching.js";
import { byId, element, icon, onPress } from "./dom.js";
import { Form } from "./form.js";
import { withLabel, withWord } from "./language.js";
import { drawPicker } from "./picker.js";

const area = byId("replies");
let form;

/** The form stays while its page does, so that what is being typed is not lost. */
export function offerForm({ seq, data }, enter) {
  if (form?.isFor(data)) return form.update(data);
  const hadFocus = area.contains(document.activeElement);
  clear();
  form = new Form(data, (values) => enter(values, seq));
  area.append(form.node);
  if (hadFocus) form.focus();
}

export function objectInForm({ text, data }) {
  form?.object(data.about, text);
}

export function offer({ seq, data: { picker, choices, takes_files } }, say) {
  const answer = (text) => say(text, seq);
  clear();
  if (picker) area.append(drawPicker(picker, answer));
  const buttons = (choices ?? []).map((text) => choice(text, answer));
  if (takes_files) buttons.unshift(attachButton());
  if (buttons.length) area.append(withLabel(element("div.choices", { role: "group" }, buttons), "quickReplies"));
}

function attachButton() {
  const label = withWord(element("span"), "addFiles");
  return onPress(element("button.choice.primary", { type: "button" }, icon("clip"), label), attaching.choose);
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
  form = undefined;
}
