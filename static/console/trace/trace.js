// Keeps the graph and the timeline pointing at the same step. The page works without it.
const steps = [...document.querySelectorAll(".trace .trace-step")];
const graphs = [...document.querySelectorAll(".trace-graph")];
const sideBySide = matchMedia("(min-width: 900px)");

function point(step) {
  document.querySelectorAll(".pointed").forEach((element) => element.classList.remove("pointed"));
  step.classList.add("pointed");
  const graph = graphs.find((graph) => graph.dataset.case === step.dataset.case);
  // Above the timeline, a graph that opened would push the step away.
  if (!graph || !sideBySide.matches) return;
  graph.open = true;
  const node = [...graph.querySelectorAll(".node")].find((node) => node.dataset.node === step.dataset.node);
  node?.classList.add("pointed");
  node?.scrollIntoView({ block: "nearest" });
}

function visit(step) {
  steps.forEach((other) => (other.open = other === step));
  step.querySelector("summary").focus();
}

steps.forEach((step, n) => {
  const summary = step.querySelector("summary");
  summary.addEventListener("focus", () => point(step));
  summary.addEventListener("keydown", (event) => {
    const next = steps[n + { ArrowDown: 1, ArrowUp: -1 }[event.key]];
    if (!next) return;
    event.preventDefault();
    visit(next);
  });
});

for (const graph of graphs) {
  if (!sideBySide.matches) graph.open = false;
  graph.addEventListener("click", (event) => {
    const node = event.target.closest(".node")?.dataset.node;
    const step = steps.findLast(({ dataset }) => dataset.node === node && dataset.case === graph.dataset.case);
    if (step) visit(step);
  });
}
