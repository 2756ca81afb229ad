/** Where each open case stands. */
import { byId, element, icon } from "./dom.js";
import { withWord } from "./language.js";
import { setup } from "./setup.js";

const OPEN = new Set(["running", "asking", "awaiting_approval", "waiting"]);
const area = byId("tracker");
const cases = new Map();

export function update(changes) {
  if (!changes.length) return;
  for (const change of changes) cases.set(change.id, change);
  draw();
}

export function clear() {
  cases.clear();
  draw();
}

function draw() {
  const shown = [...cases.values()].filter(isTracked);
  area.replaceChildren(...shown.reverse().map(drawCase));
  area.hidden = !shown.length;
}

function isTracked({ status, stages, waiting_for }) {
  return OPEN.has(status) && (stages.length > 0 || waiting_for === "approval");
}

function drawCase({ title, stages, waiting_for }) {
  return element(
    "div.case",
    { "data-waiting": waiting_for ?? undefined },
    element("div.case-heading", {}, element("h2", {}, title), standing(stages, waiting_for)),
    stages.length > 0 && element("ol.stages", {}, stages.map(drawStage)),
    waiting_for === "approval" && approvalNotes(),
  );
}

function standing(stages, waitingFor) {
  if (waitingFor) {
    const name = waitingFor === "approval" ? "awaitingApproval" : "waiting";
    return element(
      "span.badge",
      { "data-status": "pending" },
      icon("clock"),
      withWord(element("span"), name),
    );
  }
  const number = stages.findIndex((stage) => stage.state === "current") + 1;
  return number > 0 && withWord(element("span.note"), "step", { number, count: stages.length });
}

function drawStage({ label, state }) {
  return element(
    "li",
    { "data-state": state, "aria-current": state === "current" ? "step" : undefined },
    state === "done" && icon("check"),
    element("span", {}, label),
    state === "done" && withWord(element("span.unseen"), "done"),
  );
}

function approvalNotes() {
  const toAdmin = setup.demo && withWord(element("a", { href: setup.admin, target: "_blank" }), "openAdmin");
  const demoNote =
    toAdmin && element("p.note.demo-note", {}, withWord(element("span"), "demoAdmin"), " ", toAdmin);
  return [withWord(element("p.note.approval-note"), "approvalNote"), demoNote];
}
