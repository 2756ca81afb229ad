/** In the widget: the page around the frame, where static/web/widget/loader.js runs. */
import { setup } from "./setup.js";

let origin;

export const tell = (type, more) => origin && parent.postMessage({ type, ...more }, origin);

// The frame's Content-Security-Policy has settled who the parent may be.
export function on(type, listener) {
  addEventListener("message", (event) => {
    if (setup.widget && event.source === parent && event.data?.type === type) listener(event.data, event.origin);
  });
}

function greeting() {
  if (parent === window) location.replace("/");
  return new Promise((resolve) => {
    on("start", (start, sender) => {
      origin = sender;
      resolve(start);
    });
    parent.postMessage({ type: "ready" }, "*");
  });
}

/** It has `secret`, `identity`, `stored`, `language` and `shown`. Outside the widget it is null. */
export const host = setup.widget ? await greeting() : null;

on("identity", ({ identity }) => (host.identity = identity));
on("shown", ({ shown }) => (host.shown = shown));
