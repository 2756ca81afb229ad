"""The adapter's door, which has the terms of `agent.assistant`: an input goes in, and a Turn comes out.

One more is asked of the caller. It keeps a message whose Turn `holds` it, and after a Turn that `releases`
offers the kept ones again, oldest first and with "held" set.
"""

import logging
import traceback
from collections.abc import Mapping
from contextvars import copy_context
from functools import partial
from threading import Lock
from typing import Any, cast
from weakref import WeakSet

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph.state import CompiledStateGraph
from langgraph.store.base import BaseStore
from langgraph.types import Command

from agent import wording
from agent.adapter import context, decisions, messages, turns
from agent.adapter.graphs import Graph, compiled, context_for
from agent.adapter.run import Display, Meter, chunks_of
from agent.adapter.thread import GraphThread, Note, Standing, Wait
from agent.inputs import CaseRef, CustomerMessage, Input
from agent.ports import NO_PORTS, Outage, Ports
from agent.text import clean
from agent.turn import Turn
from agent.understanding.language import language_after
from agent.wording import Language

logger = logging.getLogger(__name__)

MAX_STEPS_PER_INPUT = 250
MAX_NOTED = 10_000  # characters of a traceback or a summary
# LangChain's words for a middleware that has only a sync form. All else that is sync runs in threads.
ONLY_SYNC = "Asynchronous implementation of"

_only_sync: WeakSet[Graph] = WeakSet()


class GraphAssistant:
    """Runs one conversation's turns on a graph of one's own."""

    def __init__(
        self,
        conversation: str,
        graph: Any,
        checkpointer: BaseCheckpointSaver[Any],
        ports: Ports = NO_PORTS,
        metadata: Mapping[str, Any] | None = None,
        *,
        store: BaseStore | None = None,
        identity: context.Identity | None = None,
        language: Language | None = None,
        settings: Mapping[str, Any] | None = None,
    ):
        """The graph finds `settings` in its context and in `configurable`. `metadata` is not encrypted."""
        graph = graph if isinstance(graph, CompiledStateGraph) else compiled(graph)
        self.thread = GraphThread(conversation, graph, checkpointer, store)
        self.ports, self.identity, self.language = ports, identity, language
        self.metadata, self.settings = dict(metadata or {}), dict(settings or {})
        self.noting = Lock()

    def turn(self, given: Input) -> Turn:
        with wording.reworded(self.ports.wordings):
            return copy_context().run(self._turn, given)

    def is_for_the_team(self, text: str, ref: CaseRef, language: Language) -> bool:
        """The graph hears nothing while an approval waits, so what follows their question is theirs."""
        return True

    def _turn(self, given: Input) -> Turn:
        if given["kind"] == "message":
            current = self.language or given.get("language")
            self.language = language_after(given["text"], current or "en", is_first=not current)
        standing, meter = self.thread.read(), Meter()
        turn = turns.Report(self.language or "en", self.identity, self.ports)
        if given["kind"] not in ("message", "decision", "timer"):
            return turn.of_waiting(standing)

        is_begun = standing.consumed == given["id"]
        is_simple = given["kind"] == "message" and not (is_begun or standing.is_unfinished)
        note = None if is_simple else self.thread.note_of(given["id"])
        is_begun |= note is not None
        note = note or Note(given["id"])
        if not is_begun and (standing.waits or given["kind"] != "message"):
            if (wait := _answered_by(given, standing)) is None:
                return (
                    turn.of_held(given, standing)
                    if given["kind"] == "message"
                    else turn.of_lost(given, standing)
                )
            note.answers = wait.id
            note.approvals = [each.id for each in standing.waits if each.review and each is not wait]
            note.told_the_agent = bool(wait.review and decisions.passes_note_on(wait.review, given))
            note.stopped = _answer(wait, given) is decisions.STOP
            self.thread.keep(note)

        context.caller.set(context.Caller(self.identity, partial(self._hand_off, note)))
        standing = self._carry_out(given, note, standing, meter, is_begun)
        if not note.answers:  # a model's message may have been made with no call that a callback sees
            for message in messages.since_the_customer(standing.state):
                meter.count(message)
        return turn.of_run(given, note, standing, meter.usage)

    def _carry_out(
        self, given: Input, note: Note, standing: Standing, meter: Meter, is_begun: bool
    ) -> Standing:
        if not (note.error or note.stopped):
            try:
                return self._advance(given, note, standing, meter, is_begun)
            except Outage:
                raise
            except (Exception, SystemExit) as error:
                if ONLY_SYNC in str(error) and self.thread.original not in _only_sync:
                    _only_sync.add(self.thread.original)
                    return self._carry_out(given, note, self.thread.read(), meter, is_begun=True)
                note.error = clean("".join(traceback.format_exception(error))[-MAX_NOTED:])
                self.thread.keep(note)  # if it was the checkpointer that failed, this fails too
                logger.exception("The agent failed")
        if self.thread.read().is_unfinished:
            self.thread.end_run({**self.metadata, "consumed": given["id"]})
        return self.thread.read()

    def _advance(
        self, given: Input, note: Note, standing: Standing, meter: Meter, is_begun: bool
    ) -> Standing:
        """Safe to repeat after a crash at any point: it does only what is left to do."""
        run = partial(self._run, given["id"], meter)
        # First, since a subgraph may have used the answer and paused again without its parent knowing.
        if is_begun and standing.is_unfinished and not any(map(_is_breakpoint, standing.waits)):
            standing = run(None)
        if wait := standing.wait(note.answers):
            # By id: a bare value could answer another interrupt.
            return run(None if _is_breakpoint(wait) else Command(resume={wait.id: _answer(wait, given)}))
        if is_begun:
            return standing
        if standing.is_unfinished:  # the run of an input that was given up
            self.thread.end_run(self.metadata)
        return run(messages.as_input(self.thread.graph, standing.state, cast(CustomerMessage, given)))

    def _run(self, input_id: str, meter: Meter, graph_input: Any) -> Standing:
        graph, display = self.thread.graph, Display(self.ports, self.language or "en")
        config = RunnableConfig(
            configurable={**self.settings, "thread_id": self.thread.id},
            metadata={**self.metadata, "consumed": input_id},
            callbacks=[meter, *self.ports.callbacks],
            recursion_limit=min(
                (graph.config or {}).get("recursion_limit", MAX_STEPS_PER_INPUT), MAX_STEPS_PER_INPUT
            ),
        )
        options = {"config": config, "context": context_for(graph, self.settings)}
        for chunk in chunks_of(
            graph, graph_input, is_async=self.thread.original not in _only_sync, **options
        ):
            display.take(chunk)
        return self.thread.read()

    def _hand_off(self, note: Note, summary: str) -> None:
        """Kept at once: after a crash the step that asked for it may not run again."""
        with self.noting:
            if (summary := clean(summary[:MAX_NOTED])) not in note.hand_offs:
                note.hand_offs.append(summary)
                self.thread.keep(note)


def _answered_by(given: Input, standing: Standing) -> Wait | None:
    if given["kind"] != "message":
        return standing.wait(cast(dict[str, Any], given)["question"])
    # Only words that were written after the question, and never an operator's decision.
    asked = next((wait for wait in standing.waits if wait.question), None)
    return asked if asked and not given.get("held") and given.get("answers", asked.id) == asked.id else None


def _answer(wait: Wait, given: Input) -> Any:
    if wait.review is None:
        return messages.in_words(cast(CustomerMessage, given))
    if given["kind"] == "decision":
        return decisions.answer_to(wait.review, given)
    return decisions.on_expiry(wait.review)


def _is_breakpoint(wait: Wait) -> bool:
    return wait.review is not None and wait.review["shape"] == "breakpoint"
