/** The cards that a message can carry. Its text says all that matters, so an unknown kind is left out. */
import { element, icon } from "./dom.js";
import { withWord } from "./language.js";

const KINDS = new Map(Object.entries({ order, summary, product, table, code }));

export function card(data) {
  const parts = KINDS.get(data.kind)?.(data);
  return (
    parts && element("div.card", { "data-kind": data.kind, role: "group", "aria-label": data.title }, parts)
  );
}

function order({ title, status, status_label, facts, lines, total }) {
  const badge = element("span.badge", { "data-status": status }, status_label);
  return [
    element("p.card-title", {}, icon("parcel"), element("span", {}, title), badge),
    lines?.length > 0 && element("ul.lines", {}, lines.map(orderLine)),
    pairs("dl.facts", facts),
    total && pairs("dl.total", [total]),
  ];
}

function orderLine({ name, quantity, price, note }) {
  const count = quantity > 1 && element("span.count", {}, ` × ${quantity}`);
  return element(
    "li",
    {},
    element("span", {}, name, count, note && element("small", {}, note)),
    element("span.price", {}, price),
  );
}

function summary({ title, rows, total }) {
  return [element("p.card-title", {}, title), pairs("dl.facts", rows), total && pairs("dl.total", [total])];
}

function product({ title, price, status, status_label, rows, image, url, link_label }) {
  const badge = element("span.badge", { "data-status": status }, status_label);
  const name = element("div", {}, element("p", {}, title), element("p.price", {}, price));
  return [
    element("div.card-title", {}, picture(image), name, badge),
    pairs("dl.facts", rows),
    isOnTheWeb(url) && link("a.card-link", url, link_label),
  ];
}

function table({ title, columns, rows, highlight, urls = [], images = [] }) {
  const cell = (tag, column, attributes, ...content) =>
    element(column === highlight ? `${tag}.highlight` : tag, attributes, ...content);
  const recommended = (column) => column === highlight && withWord(element("span.badge"), "recommended");
  const name = (text, column) => (isOnTheWeb(urls[column]) ? link("a", urls[column], text) : text);
  const head = columns.map((text, column) =>
    cell(text ? "th" : "td", column, {}, recommended(column), picture(images[column]), name(text, column)),
  );
  const body = rows.map(([name, ...values]) => [
    element("th", { scope: "row" }, name),
    ...values.map((text, index) => cell("td", index + 1, {}, text)),
  ]);
  const grid = element(
    "table",
    { "aria-label": title },
    element("thead", {}, element("tr", {}, head)),
    element(
      "tbody",
      {},
      body.map((cells) => element("tr", {}, cells)),
    ),
  );
  // It can take the focus so that the arrow keys can scroll it.
  return [element("p.card-title", {}, title), element("div.sideways", { tabindex: 0 }, grid)];
}

function code({ title, code }) {
  return [element("p.card-title", {}, title), element("p.code", { translate: "no" }, code)];
}

const isOnTheWeb = (url) => /^https?:\/\//i.test(url ?? "");

function link(selector, href, text) {
  return element(selector, { href, target: "_blank", rel: "noopener noreferrer" }, text);
}

/** The page's policy admits no picture over plain HTTP. One that fails to load leaves no gap. */
function picture(src) {
  if (!/^https:\/\//i.test(src ?? "")) return null;
  const image = element("img.picture", { alt: "", loading: "lazy", referrerpolicy: "no-referrer", src });
  image.addEventListener("error", () => image.remove());
  return image;
}

function pairs(selector, rows) {
  const pair = ([label, value]) => element("div", {}, element("dt", {}, label), element("dd", {}, value));
  return rows?.length > 0 && element(selector, {}, rows.map(pair));
}
