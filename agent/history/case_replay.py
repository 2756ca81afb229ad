"""Running a case again from one of its checkpoints, on a copy in memory, with the real later answers."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.graph import START
from langgraph.types import Command

from agent.cases import MAX_STEPS_PER_INPUT, thread_of
from agent.flows.flow import Flow
from agent.flows.graph import CLOSE
from agent.history.dry_run import DryRun, Replay, ReplaySources
from agent.history.edits import SECRET, changes_to
from agent.history.forks import fork, scratch, stack_at
from agent.history.internals import is_state, namespace_of, path_of, state_of
from agent.history.steps import Saver, State, Step, history, steps_of, time_of


class CaseReplay:
    """A dry run of a case from one of its checkpoints."""

    def __init__(self, saver: Saver, case: str, flow: Flow, checkpoint: str) -> None:
        """Raises CheckpointGone."""
        self.case, self.flow, self.checkpoint = case, flow, checkpoint
        self.past = history(saver, thread_of(case))
        self.stack = stack_at(self.past, checkpoint)
        self.state = state_of(self.stack[-1])

    def run(self, world: ReplaySources, edits: Mapping[str, Any], *, alone: bool = False) -> Replay:
        """`alone` runs only the subgraph that the checkpoint is in. Raises BadEdit."""
        path = path_of(self.stack[-1])
        inner = self.flow.graphs[path]
        changes = changes_to(self.state, edits, list(filter(is_state, inner.channels)))
        graph, stack = (inner, self.stack[-1:]) if alone else (self.flow.compiled, self.stack)
        real = self._real(namespace_of(self.stack[-1]) if alone else "")
        prefix = path if alone else ""
        saver, dry = scratch(), DryRun(world, time_of(self.stack[-1]))
        config = RunnableConfig(configurable={"thread_id": "replay"}, recursion_limit=MAX_STEPS_PER_INPUT)
        fork(graph, stack, changes, saver, config)
        graph = graph.copy({"checkpointer": saver})

        def run(given: Any) -> None:
            with suppress(Exception):  # it is noted on the checkpoint, and shown from there
                graph.invoke(given, config, context=dry.ports, durability="sync")

        def replayed() -> list[Step]:
            steps = steps_of(self.case, history(saver, "replay"))
            return [replace(step, node=prefix + step.node) for step in steps if step.kind != "restored"]

        dry.follow(real)
        run(None)
        for n, step in enumerate(real):
            waiting = next(iter(replayed()[-1:]), None)
            if waiting is None or waiting.kind != "paused":
                break
            dry.follow(real[n:])
            if step.node == CLOSE:
                graph.update_state(config, {"outcome": step.after["outcome"], "said": None}, as_node=CLOSE)
            elif step.node == START and step.origin != self.checkpoint:
                run(step.before[START])
            elif step.answer is not None and same_question(step.asked, waiting.asked):
                run(Command(resume={waiting.question: _answer(step, waiting)}))
        return Replay(real, replayed(), dry.ledger.rehearsed)

    def _real(self, namespace: str) -> list[Step]:
        """What followed the checkpoint, up to any rewind."""
        steps = [
            step
            for step in steps_of(self.case, self.past)
            if step.checkpoint > self.checkpoint
            or (step.origin == self.checkpoint and step.kind != "restored")
        ]
        return [
            s for s in takewhile(lambda s: s.kind != "restored", steps) if s.namespace.startswith(namespace)
        ]


def same_question(one: State | None, other: State | None) -> bool:
    return bool(one and other and all(one.get(key) == other.get(key) for key in ("kind", "name")))


def _answer(real: Step, waiting: Step) -> State:
    """The real answer, but to the terms of the replay. A code was drawn by chance, so it is the real one."""
    answer, terms = dict(real.answer or {}), (waiting.asked or {}).get("terms")
    if answer.get("confirm"):
        answer["confirm"] = terms
    if answer.get("approval"):
        answer["approval"] = {**answer["approval"], "terms": terms}
    return answer | ({SECRET: real.before[SECRET]} if real.before.get(SECRET) else {})
