/** A list to choose from, such as the items of an order. */
import { element, icon, onPress } from "./dom.js";
import { withLabel, withWord } from "./language.js";

export function drawPicker({ several, options }, answer) {
  const legend = withWord(element("legend.unseen"), several ? "chooseSeveral" : "chooseOne");
  const parts = several ? checklist(options, answer) : options.map((option) => button(option, answer));
  return element("fieldset.card.picker", {}, legend, parts);
}

function button(option, answer) {
  const node = element("button.option", { type: "button" }, description(option), icon("next"));
  return onPress(node, () => answer(option.label));
}

function checklist(options, answer) {
  const proceed = withWord(element("button.button.primary", { type: "button", disabled: "" }), "proceed");
  const chosen = () => rows.map((row) => row.text()).filter(Boolean);
  const rows = options.map((option) => checkRow(option, () => (proceed.disabled = !chosen().length)));
  onPress(proceed, () => answer(chosen().join("; ")));
  return [...rows.map((row) => row.node), element("div.picker-end", {}, proceed)];
}

function checkRow(option, onChange) {
  const box = element("input", { type: "checkbox" });
  box.addEventListener("change", onChange);
  const counter = option.quantity > 1 && stepper(option, () => box.checked || box.click());
  return {
    node: element("div.option", {}, element("label", {}, box, description(option)), counter && counter.node),
    text: () => box.checked && (counter ? `${counter.value()} × ${option.label}` : option.label),
  };
}

function stepper({ label: name, quantity }, onStep) {
  let value = quantity;
  const shown = element("output");
  const [fewer, more] = [step("fewer", "minus", -1), step("more", "plus", 1)];

  function step(label, drawing, change) {
    const node = withLabel(element("button", { type: "button" }, icon(drawing)), label, { name });
    node.addEventListener("click", () => {
      set(value + change);
      onStep();
    });
    return node;
  }

  // aria-disabled, because a disabled button would lose the focus.
  function set(wanted) {
    shown.value = value = Math.min(Math.max(wanted, 1), quantity);
    fewer.setAttribute("aria-disabled", value === 1);
    more.setAttribute("aria-disabled", value === quantity);
  }

  set(quantity);
  const node = withLabel(element("div.stepper", { role: "group" }, fewer, shown, more), "quantity", { name });
  return { node, value: () => value };
}

function description({ label, detail }) {
  return element("span.description", {}, label, detail && element("small", {}, detail));
}
