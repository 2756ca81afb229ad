/** A key moves to the control whose `data-key` it is. Only what is harmless (`data-press`) is also pressed. */
const TYPING = "textarea, select, input:not([type=radio])";

function step(by) {
  const rows = [...document.querySelectorAll("#rows .row")];
  const open = document.querySelector("#workspace.is-open");
  const here = rows.findIndex((row) => (open ? row.ariaCurrent : row === document.activeElement));
  const row = rows[here < 0 ? 0 : here + by];
  if (open) row?.click();
  else row?.focus();
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.target.matches(TYPING)) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  if (event.key === "j" || event.key === "k") return step(event.key === "j" ? 1 : -1);
  const control = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === event.key);
  if (!control) return;
  event.preventDefault();
  control.focus();
  control.select?.();
  if ("press" in control.dataset) control.click();
});

document.querySelector("#rows [aria-current]")?.scrollIntoView({ block: "nearest" });
document.querySelector("#decision [aria-invalid]")?.focus();
