/** Follows the conversation while the customer is at its end, and keeps still while they read above. */
import { byId } from "./dom.js";
import { withWord } from "./language.js";

const NEAR = 32;
const scroller = byId("scroller");
const jump = byId("jump");
let following = true;
let position = 0;
let topEdge = scroller.offsetTop;

export function follow() {
  setFollowing(true);
  scroller.scrollTop = scroller.scrollHeight;
  position = scroller.scrollTop;
}

export function pointToNews() {
  if (!following) labelJump("news");
}

function setFollowing(value) {
  following = value;
  jump.hidden = following;
  if (following) labelJump("latest");
}

function labelJump(name) {
  jump.classList.toggle("primary", name === "news");
  withWord(jump.querySelector("span"), name);
}

// Only moving up stops the following. The distance alone would, whenever a long reply arrived.
function onScroll() {
  const distance = scroller.scrollHeight - scroller.clientHeight - scroller.scrollTop;
  const movedUp = scroller.scrollTop < position;
  if (movedUp && distance > 2 && byId("welcome").hidden) setFollowing(false);
  else if (distance < NEAR) setFollowing(true);
  position = scroller.scrollTop;
}

function onResize() {
  if (!following)
    scroller.scrollTop += scroller.offsetTop - topEdge; // The tracker above came or went.
  else if (byId("welcome").hidden) follow(); // The welcome is read from its top.
  topEdge = scroller.offsetTop;
}

scroller.addEventListener("scroll", onScroll, { passive: true });
jump.addEventListener("click", () => {
  scroller.focus({ preventScroll: true });
  follow();
});
const sizes = new ResizeObserver(onResize);
sizes.observe(scroller);
sizes.observe(byId("thread"));
