/** While an answer is on its way, fetches the conversation again. */
import { request } from "../server.js";

const POLL_MS = 400;
const said = () => document.querySelector("#said");
const showLatest = () => [...document.querySelectorAll(".asked")].at(-1)?.scrollIntoView();

// The theme hides the page until its own scripts have run, which defeats `autofocus`.
addEventListener("load", () => {
  document.querySelector(".analyst [name=text]").focus({ preventScroll: true });
  showLatest();
});
while (said().getAttribute("aria-busy") === "true") {
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  const text = await request(location.href).then((response) => response.text(), () => "");
  const fresh = new DOMParser().parseFromString(text, "text/html").querySelector('#said[aria-busy="false"]');
  if (fresh) said().replaceWith(fresh);
}
showLatest();
