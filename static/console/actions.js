import { refresh } from "./regions.js";
import { request } from "./server.js";

const workspace = document.querySelector("#workspace");
const problem = document.querySelector("#problem");

/** Whether the server took it. If not, the page says why. */
export async function act(fields, files) {
  const response = await request(workspace.dataset.act, { fields, files }).catch(() => null);
  if (!response?.ok) {
    const refusal = await response?.json().catch(() => null);
    problem.textContent = refusal?.detail ?? workspace.dataset.unsent;
    problem.scrollIntoView({ block: "nearest" });
    return false;
  }
  problem.textContent = "";
  refresh().catch(() => {}); // the pulse tries again
  return true;
}

workspace.addEventListener("click", async ({ target }) => {
  const { action, approval = "" } = target.closest("[data-action]")?.dataset ?? {};
  if (action && (await act({ action, approval })) && action === "take_over") {
    const box = document.querySelector("#composer textarea");
    // Someone who is in the middle of a private note goes on writing that.
    if (box.value) box.focus();
    else document.querySelector("#composer [data-key=r]").click();
  }
});

workspace.addEventListener("change", ({ target }) => {
  if (target.id === "assignee") act({ action: "assign", assignee: target.value });
  if (target.id === "snooze") act({ action: "snoozed", text: target.value });
  if (target.id === "tags") act({ action: "tag", text: target.value });
  if (target.name === "flow" || target.name === "status") target.form.submit();
});
