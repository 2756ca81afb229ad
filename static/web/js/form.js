/** One page of a form. Each field goes to the server as it is left, and comes back checked. */
import { element, icon, isComposing } from "./dom.js";
import { withWord, word } from "./language.js";

const INPUT_MODES = { money: "decimal", number: "decimal", tel: "tel" };
const NO_AUTOCOMPLETE = ["text", "money", "number"];
const MAX_ENTRY = 500;

export class Form {
  #fields;

  /** `enter(values)` sends what was typed, by name. */
  constructor({ form, question }, enter) {
    this.key = keyOf({ form, question });
    this.#fields = form.fields.map((field) => new Field(field, enter));
    const proceed = withWord(element("button.button.primary"), "proceed");
    const place = element("small", {}, word("page", { number: form.page, count: form.pages }));
    this.node = element(
      "form.card.form",
      { novalidate: "", "aria-label": form.title },
      element("p.card-title", {}, form.title, place),
      this.#fields.map((field) => field.node),
      element("div.picker-end", {}, proceed),
    );
    this.node.addEventListener("keydown", (event) => event.key === "Enter" && isComposing(event) && event.preventDefault());
    this.node.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#fields.forEach((field) => field.send());
      this.focus();
    });
  }

  isFor(data) {
    return keyOf(data) === this.key;
  }

  update({ form }) {
    form.fields.forEach((field, index) => this.#fields[index].showKept(field.value));
  }

  object(name, text) {
    this.#fields.find((field) => field.name === name)?.showObjection(text);
  }

  focus() {
    this.#fields.find((field) => field.isWanting)?.input.focus();
  }
}

const keyOf = ({ form, question }) => [question.case, form.page, form.title].join();

class Field {
  #kept; // as the server has it
  #sent;
  #enter;
  #remark;

  constructor({ name, label, kind, choices, value }, enter) {
    const id = `field-${name}`;
    const options = ["", ...choices].map((text) => element("option", {}, text));
    const typed = {
      inputmode: INPUT_MODES[kind],
      autocomplete: NO_AUTOCOMPLETE.includes(kind) ? "off" : kind,
      maxlength: MAX_ENTRY,
      dir: "auto",
    };
    const shared = { id, "aria-describedby": `${id}-remark`, "aria-required": true };
    this.name = name;
    this.#enter = enter;
    this.input = choices.length ? element("select", shared, options) : element("input", { ...shared, ...typed });
    this.#remark = element("p.remark", { id: `${id}-remark`, "aria-live": "polite" });
    this.node = element("div.field", {}, element("label", { for: id }, label), this.input, this.#remark);
    this.input.value = this.#sent = value;
    // Not on change: an arrow key changes a list, and the last field of a page turns it.
    this.input.addEventListener("blur", () => this.send());
    this.showKept(value);
  }

  get isWanting() {
    return !this.input.value.trim() || this.input.ariaInvalid === "true";
  }

  send() {
    const text = this.input.value.trim();
    if (!text || text === this.#sent) return;
    this.#sent = text;
    this.input.ariaInvalid = null;
    this.#remark.replaceChildren();
    this.#enter({ [this.name]: text });
  }

  showKept(value) {
    const isUntouched = this.input.value.trim() === this.#sent;
    if (value !== this.#kept && isUntouched) {
      this.input.value = this.#sent = value;
      this.input.ariaInvalid = null;
    }
    this.#kept = value;
    if (value && isUntouched && this.input.ariaInvalid !== "true") {
      this.#remark.replaceChildren(icon("check"), withWord(element("span"), "saved"));
    }
  }

  showObjection(text) {
    this.input.ariaInvalid = "true";
    this.#remark.replaceChildren(text);
  }
}
