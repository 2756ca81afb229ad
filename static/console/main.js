import { startPulse } from "./pulse.js";

// The theme would write a chosen file's name into whichever text box is nearest.
document.addEventListener("change", (event) => event.target.matches("#files, .setup [type=file]") && event.stopPropagation(), true);

if (document.querySelector("#workspace")) {
  const [{ refresh }] = await Promise.all([import("./regions.js"), import("./actions.js"), import("./keys.js")]);
  if (document.querySelector("#composer")) await import("./composer.js");
  if (document.querySelector("#orders")) await import("./orders.js");
  startPulse(refresh);
} else {
  startPulse();
}
