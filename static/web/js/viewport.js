/** iOS lays its keyboard over the page without resizing it, so the page is fitted to what stays visible. */
import { byId } from "./dom.js";

export function fitAboveKeyboard() {
  visualViewport.addEventListener("resize", fit);
  visualViewport.addEventListener("scroll", fit);
}

function fit() {
  const { height, offsetTop, scale } = visualViewport;
  // Pinching shrinks the visible part too, and must be left to magnify.
  const covered = scale < 1.01 && height < document.documentElement.clientHeight - 1;
  Object.assign(byId("page").style, {
    height: covered ? `${height}px` : "",
    top: covered ? `${offsetTop}px` : "",
  });
}
