/**
 * Fetches the page again and replaces its `data-live` regions. One whose `data-live` has a value holds a
 * form, and is replaced only when that value changes. One that `data-grows` only gains children.
 */
import { withLinks } from "../web/js/links.js";
import { request } from "./server.js";
import { showTimes } from "./times.js";

const regions = () => [...document.querySelectorAll("[data-live]")];
const versionOf = (region) => region.dataset.live || region.innerHTML;
const versions = new Map(regions().map((region) => [region.id, versionOf(region)]));
let asked = 0;
let shown = 0;

export async function refresh() {
  const number = ++asked;
  const response = await request(location.href, { headers: { "X-Live": regions().map((r) => r.id).join(" ") } });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (number < shown) return;
  shown = number;
  for (const region of regions()) {
    const fresh = page.getElementById(region.id);
    if (!fresh || versions.get(region.id) === versionOf(fresh)) continue;
    versions.set(region.id, versionOf(fresh));
    if ("grows" in region.dataset) grow(region, fresh);
    else replace(region, fresh);
  }
  finish();
  document.dispatchEvent(new Event("refreshed"));
}

function grow(region, fresh) {
  let after = null;
  for (const child of [...fresh.children].reverse()) {
    const old = document.getElementById(child.id);
    if (old && old.childElementCount !== child.childElementCount) old.replaceChildren(...child.childNodes); // a translation came, or a draft went
    after = old ?? (child.id === "earlier" ? after : region.insertBefore(child, after));
  }
}

function replace(region, fresh) {
  const focused = region.contains(document.activeElement) && document.activeElement.id;
  region.replaceChildren(...fresh.childNodes);
  if (!("live" in fresh.dataset)) delete region.dataset.live;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** What the server leaves to the browser. Only the team's own words get links. */
function finish() {
  showTimes();
  for (const words of document.querySelectorAll(".bubble:is(.from-operator, .note) p:not([data-linked])")) {
    words.replaceChildren(...withLinks(words.textContent));
    words.dataset.linked = "";
  }
}

finish();
