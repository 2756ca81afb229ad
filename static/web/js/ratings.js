/** Five stars after a case. They stand beside the dialogue: a tap is no message, and answers no question. */
import { post } from "./api.js";
import { element, icon } from "./dom.js";
import { withLabel, withWord } from "./language.js";

const SCORES = [1, 2, 3, 4, 5];

export function drawRequest({ data }, conversation) {
  const stars = SCORES.map((score) => {
    const star = withLabel(element("button", { type: "button", "aria-pressed": false }, icon("star")), "stars", { score });
    star.addEventListener("click", () => rate(conversation, { case: data.case, score }));
    return star;
  });
  return element(
    "div.rating",
    { "data-case": data.case, role: "group", "aria-label": data.title },
    element("p", {}, withWord(element("b", { role: "status" }), "rate"), element("small", {}, data.title)),
    element("div.stars", {}, stars),
  );
}

export function showScore({ case: id, score }) {
  const card = cardOf(id);
  card?.querySelectorAll("button").forEach((star, index) => star.setAttribute("aria-pressed", index + 1 === score));
  if (card) withWord(card.querySelector("b"), "rated");
}

async function rate(conversation, given) {
  try {
    showScore(await post(`/api/v1/conversations/${conversation}/ratings`, given));
  } catch {
    const card = cardOf(given.case);
    if (card) withWord(card.querySelector("b"), "notRated");
  }
}

const cardOf = (id) => document.querySelector(`.rating[data-case="${CSS.escape(id)}"]`);
