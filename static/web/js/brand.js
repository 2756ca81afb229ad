/** Gives the page the shop's colour. theme.css derives the shades. */
import { setup } from "./setup.js";

export function applyBrand() {
  if (!setup.brand) return;
  const root = document.documentElement;
  root.classList.add("branded");
  root.style.setProperty("--accent", setup.brand.colour);
  root.style.setProperty("--on-accent", setup.brand.ink);
}
