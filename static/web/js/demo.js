/** Demo mode: this visitor's own orders, each with a request that is ready to send. */
import { postInTurn } from "./api.js";
import { byId, closeOnRequest, element, icon, onPress } from "./dom.js";
import { language, onLanguageChange, withWord } from "./language.js";

const dialog = byId("demo");
let visitor;
let send;

export function listen(say) {
  send = say;
  closeOnRequest(dialog);
  onLanguageChange(draw);
  onPress(byId("fresh-orders"), () => load({ fresh: true }));
  onPress(byId("show-demo"), () => {
    dialog.showModal();
    load();
  });
}

export async function load({ fresh = false } = {}) {
  withWord(byId("demo-status"), undefined);
  try {
    const loaded = await postInTurn("/demo/orders", { fresh });
    if (JSON.stringify(loaded) === JSON.stringify(visitor)) return;
    visitor = loaded;
  } catch {
    withWord(byId("demo-status"), "noDemoOrders");
    return;
  }
  if (fresh) withWord(byId("demo-status"), "freshOrdersReady");
  draw();
}

function draw() {
  if (!visitor) return;
  for (const place of document.querySelectorAll(".demo")) {
    place.querySelector(".demo-orders").replaceChildren(...visitor.orders.map(drawOrder));
    place.querySelector(".demo-email").textContent = visitor.email;
    place.hidden = false;
  }
}

function drawOrder({ id, title, hint, message }, index) {
  const badge = index === 0 && withWord(element("span.badge.accent"), "startHere");
  const detail = element("small", {}, id, " · ", hint[language]);
  const button = element(
    "button.option",
    { type: "button" },
    element("span.description", {}, title[language], " ", badge, detail),
    icon("next"),
  );
  onPress(button, () => {
    dialog.close();
    send(message[language]);
  });
  return element("li", {}, button);
}
