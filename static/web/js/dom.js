export const byId = (id) => document.getElementById(id);

/** `element("p.note", {lang: "en"}, …children)`. Strings become text, never markup; empty children are left out. */
export function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

/** One of the drawings in templates/web/icons.html. */
export function icon(name) {
  const create = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const svg = create("svg");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(create("use")).setAttribute("href", `#icon-${name}`);
  return svg;
}

/** Ignores the second half of a double click, which may land on the next question's button. */
export function onPress(button, action) {
  button.addEventListener("click", (event) => event.detail > 1 || action());
  return button;
}

/** Safari ends the composition before it reports the Enter that ended it, and marks that with code 229. */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

export function closeOnRequest(dialog) {
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || target.closest("[data-close]")) dialog.close();
  });
}
