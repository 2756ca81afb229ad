/**
 * The launcher on the host's page. /widget.js serves this file after `const setup = …`.
 *
 * A frame on another site may have neither cookies nor storage, so the host's page keeps what the chat must
 * remember. static/web/js/host.js is the other end.
 */
const script = document.currentScript;
const origin = new URL(script.src).origin;
const prefix = `stillhere@${origin}:`;
const language = (script.dataset.language || document.documentElement.lang || navigator.language).slice(0, 2);
const words = setup.words[language] ?? setup.words.en;
const phone = matchMedia("(max-width: 520px), (max-height: 480px)");

const STYLE = `
:host { all: initial !important }
[hidden] { display: none !important }
button, .panel { position: fixed; z-index: 2147483000; right: 20px; font: 600 15px system-ui, sans-serif }
button { bottom: 20px; display: grid; place-items: center; width: 56px; height: 56px; padding: 0; border: 0;
  border-radius: 50%; background: ${setup.brand?.colour ?? "#4a46d6"}; color: ${setup.brand?.ink ?? "#fff"};
  box-shadow: 0 4px 16px #0004; cursor: pointer; transition: scale .15s }
button:hover { scale: 1.06 }
button:focus-visible { outline: 2px solid #fff; box-shadow: 0 0 0 5px #191b25 }
svg { width: 30px; fill: none; stroke: currentcolor; stroke-width: 1.8; stroke-linecap: round; stroke-linejoin: round }
span { position: absolute; top: -4px; right: -4px; min-width: 10px; padding: 0 5px; border: 2px solid #fff;
  border-radius: 12px; background: #c81e1e; color: #fff; font-size: 12px; line-height: 20px }
.panel { bottom: 88px; display: grid; place-items: center; width: 400px; height: min(700px, 100vh - 108px);
  overflow: hidden; border-radius: 16px; background: Canvas; color-scheme: light dark;
  box-shadow: 0 0 0 1px #8883, 0 12px 48px #0004; animation: rise .18s ease-out }
iframe { width: 100%; height: 100%; border: 0 }
@keyframes rise { from { opacity: 0; translate: 0 12px } }
@media ${phone.media} { .panel { inset: 0; width: auto; height: auto; border-radius: 0 } }
@media (prefers-reduced-motion) { * { animation: none !important } }
@media print { * { display: none !important } }`;
const BUBBLE = "M8 4.5h8a4 4 0 0 1 4 4v4.5a4 4 0 0 1-4 4h-4.5L7 20.5v-3.6A4 4 0 0 1 4 13V8.5a4 4 0 0 1 4-4zM9 11q3 2.8 6 0";
const CHEVRON = "m6 10 6 6 6-6";

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const draft = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
const root = make("stillhere-chat");
const panel = make("div", { className: "panel", hidden: true });
const launcher = make("button", { type: "button", onclick: () => show(panel.hidden) });
const drawing = launcher.appendChild(draft("svg")).appendChild(draft("path"));
const badge = launcher.appendChild(make("span"));
let frame, ready, identity, user;
let unread = 0;
let tagged = script.dataset.identity;
// A page out of the browser's history still names whoever was signed in when it was made.
let revisited = performance.getEntriesByType("navigation")[0]?.type === "back_forward";

function attempt(action) {
  try {
    return action();
  } catch {}
}

const read = (key) => attempt(() => JSON.parse(localStorage.getItem(prefix + key)));
const keys = () =>
  (attempt(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length));
const write = (key, value) =>
  attempt(() =>
    value == null ? localStorage.removeItem(prefix + key) : localStorage.setItem(prefix + key, JSON.stringify(value)),
  );
const word = (name) => words[name].replace(/{(\w+)}/g, (_, key) => (key === "shop" ? setup.shop : unread));
const tell = (type, more) => ready && frame.contentWindow?.postMessage({ type, ...more }, origin);
const emit = (name, detail) => dispatchEvent(new CustomEvent(`stillhere:${name}`, { detail }));
// False once another tab has signed someone else in.
const ownsStorage = () => read("user") === user;

/** A token for whoever is signed in, or nothing for a guest. All that an earlier user left is erased. */
function identify(token) {
  const claims = token && attempt(() => JSON.parse(atob(token.split(".")[1].replace(/-/g, "+").replace(/_/g, "/"))));
  const next = token ? `user:${claims?.email}`.toLowerCase() : "guest";
  const [mark, seen] = [token?.slice(-8), read("seen") ?? []];
  if (read("user") !== next) {
    if (revisited && seen.includes(mark)) return standAside();
    keys().forEach((key) => key === "seen" || write(key, null));
    write("user", next);
  }
  if (token && !seen.includes(mark)) write("seen", [...seen.slice(-199), mark]);
  identity = token || undefined;
  if (next === user) return tell("identity", { identity });
  user = next;
  restart();
}

/** Shows a guest's chat, and leaves alone what is stored for someone else. */
function standAside() {
  identity = undefined;
  if (user === "guest") return;
  user = "guest";
  restart();
}

function restart() {
  panel.replaceChildren();
  frame = ready = undefined;
  unread = 0;
  // A visitor who has never opened the chat costs the server nothing more.
  if (!panel.hidden || (ownsStorage() && read("open"))) load();
  draw();
}

function load() {
  const loading = (frame = make("iframe", { src: `${origin}/widget`, title: word("title") }));
  frame.onload = () => setTimeout(() => frame === loading && !ready && giveUp(), 5000);
  panel.replaceChildren(frame);
}

function giveUp() {
  console.error(`Stillhere did not load. Is ${location.origin} in STILLHERE_WIDGET_ORIGINS?`);
  panel.replaceChildren(make("a", { href: origin, target: "_blank", textContent: word("elsewhere") }));
  frame = undefined;
  draw();
}

function greet() {
  const fresh = crypto.getRandomValues(new Uint32Array(6)).join("-");
  if (ownsStorage() && !read("secret")) write("secret", fresh);
  const stored = ownsStorage() ? Object.fromEntries(keys().map((key) => [key, read(key)])) : {};
  ready = true;
  tell("start", { identity, secret: stored.secret ?? fresh, stored, language, shown: !panel.hidden });
}

function show(shown, focus = true) {
  panel.hidden = !shown;
  attempt(() => sessionStorage.setItem(`${prefix}shown`, shown ? "yes" : ""));
  if (shown && !frame) load();
  draw();
  if (focus) (shown ? frame : launcher).focus();
  tell("shown", { shown });
}

function draw() {
  // On a phone the chat covers the page, and has a close button of its own.
  launcher.hidden = Boolean(ready) && !panel.hidden && phone.matches;
  launcher.setAttribute("aria-expanded", !panel.hidden);
  launcher.setAttribute("aria-label", word(panel.hidden ? (unread ? "unread" : "open") : "close"));
  drawing.setAttribute("d", panel.hidden ? BUBBLE : CHEVRON);
  Object.assign(badge, { hidden: !unread, textContent: unread > 9 ? "9+" : unread });
  // A phone's keyboard covers the page without resizing it, and a frame is not told.
  const { height, offsetTop, scale } = visualViewport;
  const covered = phone.matches && scale < 1.01 && height < innerHeight - 1;
  Object.assign(panel.style, { height: covered ? `${height}px` : "", top: covered ? `${offsetTop}px` : "" });
}

function hear({ source, origin: sender, data }) {
  if (sender !== origin || !frame || source !== frame.contentWindow) return;
  if (data.type === "ready") greet();
  else if (data.type === "store" && ownsStorage()) write(data.key, data.value);
  else if (data.type === "close") show(false);
  else if (data.type === "expired") emit("expired");
  else if (data.type === "unread") emit("unread", (unread = data.count));
  draw();
}

/** The user has changed in another tab, or while this page lay in the browser's history. */
function checkUser() {
  if (!ownsStorage() && read("user") !== undefined) standAside();
}

/** Beside the body, which Turbo and htmx replace. A frame that is moved loads again. */
function attach() {
  if (root.isConnected) return;
  document.documentElement.append(root);
  if (frame) restart();
}

function mount() {
  const shadow = root.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet(); // Unlike a <style>, it passes the host's Content-Security-Policy.
  sheet.replaceSync(STYLE);
  shadow.adoptedStyleSheets = [sheet];
  drawing.parentNode.setAttribute("viewBox", "0 0 24 24");
  drawing.parentNode.setAttribute("aria-hidden", "true");
  shadow.append(panel, launcher);
  attach();
  new MutationObserver(attach).observe(document.documentElement, { childList: true });
  if (!phone.matches && attempt(() => sessionStorage.getItem(`${prefix}shown`))) show(true, false);
}

if (window.Stillhere) emit("tag", tagged); // It came again, in a new body.
else {
  window.Stillhere = { open: () => show(true), close: () => show(false), identify, logout: () => identify() };
  if (revisited && !tagged && read("user")) standAside();
  else identify(tagged);
  addEventListener("stillhere:tag", ({ detail }) => {
    revisited = true; // The body may be a snapshot.
    if ((detail || "") !== (tagged || "")) identify((tagged = detail));
  });
  addEventListener("popstate", () => (revisited = true));
  addEventListener("message", hear);
  addEventListener("pageshow", ({ persisted }) => {
    revisited ||= persisted;
    if (persisted) checkUser();
  });
  addEventListener("storage", ({ key }) => {
    if (key === `${prefix}user`) return checkUser();
    const name = key?.startsWith(prefix) && key.slice(prefix.length);
    if (name && ownsStorage()) tell("stored", { key: name, value: read(name) });
  });
  for (const change of ["resize", "scroll"]) visualViewport.addEventListener(change, draw);
  if (document.body) mount();
  else addEventListener("DOMContentLoaded", mount);
}
