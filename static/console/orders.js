/** The customer's orders. They come from the shop, so they are fetched only when a case may have changed them. */
import { act } from "./actions.js";
import { request } from "./server.js";

const panel = document.querySelector("#orders");
let shown;

async function load() {
  const version = document.querySelector("#orders-version").textContent;
  if (version === shown) return;
  shown = version;
  const response = await request(panel.dataset.from).catch(() => null);
  if (response?.ok) panel.innerHTML = await response.text();
  else shown = undefined;
}

panel.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  form.dataset.id ??= crypto.getRandomValues(new Uint32Array(3)).join("-"); // the same for a double click
  if (!(await act({ ...Object.fromEntries(new FormData(form)), action: "errand", client_id: form.dataset.id }))) return;
  document.querySelector("#summary").scrollIntoView({ block: "nearest" });
});
panel.addEventListener("input", ({ target }) => delete target.form.dataset.id);

document.addEventListener("refreshed", load);
load();
