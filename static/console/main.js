import { startPulse } from "./pulse.js";

if (document.querySelector("#workspace")) {
  const [{ refresh }] = await Promise.all([import("./regions.js"), import("./acting.js"), import("./keys.js")]);
  if (document.querySelector("#composer")) await import("./composer.js");
  startPulse(refresh);
} else {
  startPulse();
}
