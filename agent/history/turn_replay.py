"""Running a conversation again from one of its turns, on a copy in memory, with the real later inputs."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import takewhile
from typing import Any, cast

from langgraph.checkpoint.base import CheckpointTuple, empty_checkpoint

from agent.assistant import Assistant
from agent.dialogue.state import Conversation
from agent.flows import Flows
from agent.history.case_replay import same_question
from agent.history.dry_run import DryRun, Replay, ReplaySources
from agent.history.edits import SECRET, BadEdit, changes_to
from agent.history.forks import fork, put, scratch, stack_at
from agent.history.internals import pauses_at, state_of
from agent.history.steps import CheckpointGone, Saver, Step, history, id_of, time_of
from agent.history.turns import conversation_thread, histories, is_finished, is_first, turns_of
from agent.inputs import Input

MAX_TURNS = 10  # each may ask a language model


class TurnReplay:
    """A dry run of a conversation from one of its turns."""

    def __init__(self, saver: Saver, conversation: str, flows: Flows, checkpoint: str) -> None:
        """Raises CheckpointGone."""
        self.saver, self.conversation, self.flows = saver, conversation, flows
        past = history(saver, conversation_thread(conversation))
        [self.first] = stack_at(past, checkpoint)
        earlier = [saved for saved in past if id_of(saved) < checkpoint and is_finished(state_of(saved))]
        if not earlier and not is_first(past[0]):
            raise CheckpointGone(checkpoint)
        self.start = earlier[-1] if earlier else CheckpointTuple({"configurable": {}}, empty_checkpoint(), {})
        self.later = [saved for saved in past if id_of(saved) > checkpoint]
        # The input is part of what can be edited: "what if they had said this?"
        self.state = state_of(self.start) | {"input": state_of(self.first)["input"]}

    def run(self, world: ReplaySources, edits: Mapping[str, Any]) -> Replay:
        """Raises BadEdit, and CheckpointGone if one of its cases has been pruned."""
        changes = changes_to(self.state, edits, Conversation.__annotations__)
        first = changes.pop("input", self.state["input"])
        if not first or any(first.get(key) != self.state["input"][key] for key in ("kind", "id")):
            raise BadEdit("input")
        later = list(takewhile(lambda saved: saved.metadata.get("source") != "fork", self.later))[
            : MAX_TURNS - 1
        ]
        until = id_of(self.later[len(later)]) if len(later) < len(self.later) else ""
        real = turns_of(self.saver, [self.first, *later], state_of(self.start), until)

        copy, dry = scratch(), DryRun(world, time_of(self.first))
        assistant = Assistant(self.conversation, self.flows, copy, dry.ports)
        fork(assistant.dialogue, [self.start], changes, copy, assistant.config)
        self._copy_cases(copy, [self.state, *(turn.state for turn in real)])
        previous = history(copy, conversation_thread(self.conversation))[-1]

        replayed: list[Step] = []
        renamed: dict[str, str] = {}
        for turn in real:
            dry.follow(turn.steps)
            with suppress(Exception):  # it is noted on the checkpoint, and shown from there
                assistant.turn(_renamed(first if turn is real[0] else turn.given, renamed))
            latest = history(copy, conversation_thread(self.conversation))[-1]
            if id_of(latest) != id_of(previous):
                steps = turns_of(copy, [latest], state_of(previous), "")[0].steps
                renamed |= _counterparts(turn.steps, steps)
                replayed, previous = [*replayed, *steps], latest
        return Replay([step for turn in real for step in turn.steps], replayed, dry.ledger.rehearsed)

    def _copy_cases(self, copy: Saver, states: list[dict[str, Any]]) -> None:
        """As they stood before the first turn: with their questions, and without the answers."""
        then = {ref["id"] for ref in self.state.get("cases", [])}
        named = {state["input"]["case"]["id"] for state in states if "case" in state["input"]}
        for case, past in histories(self.saver, then | named, before=id_of(self.first)).items():
            if not past and case in then:
                raise CheckpointGone(case)
            for saved in stack_at(past, id_of(past[-1])) if past else []:
                config = put(copy, saved)
                for task, writes in pauses_at(saved):
                    copy.put_writes(config, writes, task)


def _counterparts(real: list[Step], replayed: list[Step]) -> dict[str, str]:
    """A replay asks under ids of its own, and draws codes of its own."""
    names = {}
    for one in real:
        for other in replayed:
            if (
                one.question
                and other.question
                and one.case == other.case
                and same_question(one.asked, other.asked)
            ):
                names[one.question] = other.question
                if one.after.get(SECRET) and other.after.get(SECRET):
                    names[one.after[SECRET]["code"]] = other.after[SECRET]["code"]
    return names


def _renamed(given: dict[str, Any], names: dict[str, str]) -> Input:
    for key in given.keys() & {"answers", "question", "text"}:
        for old, new in names.items():
            given = {**given, key: given[key] and given[key].replace(old, new)}
    return cast(Input, given)
