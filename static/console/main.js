import { startPulse } from "./pulse.js";

if (document.querySelector("#workspace")) {
  const [{ refresh }] = await Promise.all([import("./regions.js"), import("./actions.js"), import("./keys.js")]);
  if (document.querySelector("#composer")) await import("./composer.js");
  if (document.querySelector("#orders")) await import("./orders.js");
  startPulse(refresh);
} else {
  startPulse();
}
