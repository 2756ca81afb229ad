"""Past turns. The conversation's thread writes once a turn, so each is read from one checkpoint."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from langgraph.checkpoint.base import CheckpointTuple
from langgraph.graph import START

from agent.cases import successor_of, thread_of
from agent.dialogue.graph import DIALOGUE
from agent.history.internals import due_at, error_at, nodes_run, state_of
from agent.history.steps import CheckpointGone, Saver, State, Step, history, id_of, steps_of, time_of
from agent.inputs import CaseRef
from agent.wording import Text

# Each key is shown under the last of its writers that ran. Any other key is the plan's.
WRITERS = {
    "input": [START],
    "commands": ["understand"],
    "language": ["understand"],
    "tongue": ["understand"],
    "look_ups": ["understand"],
    "proofs": ["understand"],
    "usage": ["understand", "look_up"],
    "plan": ["plan", "look_up"],
    "consumed": ["wrap_up"],
    "cause": ["wrap_up"],
    "with_team": ["wrap_up"],
    **{key: ["understand"] for key in ("asked", "reminded", "echo", "for_staff")},
    "focus": ["understand", "look_up"],
    "window": ["understand", "wrap_up"],
    "summary": ["wrap_up"],
}


@dataclass(frozen=True)
class PastTurn:
    """A turn, as the checkpoints have it."""

    checkpoint: str
    state: State
    steps: list[Step]  # the conversation's own, then those of the cases that it moved

    @property
    def given(self) -> dict[str, Any]:
        return dict(self.state["input"])

    @property
    def said(self) -> list[Text]:
        """The plan's replies and those of its cases."""
        texts = []
        for move in plan_of(self.state):
            messages = [move["say"]] if "say" in move else []
            case = move["deliver"]["case"]["id"] if "deliver" in move else None
            while last := next((step for step in reversed(self.steps) if step.case == case), None):
                messages += [*last.after.get("said", []), *([last.asked] if last.question else [])]
                case = successor_of(last.case, last.after) if "successor" in last.after else None
            texts += [message["text"] for message in messages]
        return texts


def conversation_thread(conversation: str) -> str:
    return f"chat-{conversation}"


def is_finished(state: State) -> bool:
    return "consumed" in state and state["consumed"] == state["input"]["id"]


def is_first(saved: CheckpointTuple) -> bool:
    """Pruning takes away the link to a parent, but steps are counted from the thread's beginning."""
    return saved.metadata["step"] < len(DIALOGUE.nodes) and saved.metadata["source"] != "fork"


def plan_of(state: State) -> list[dict[str, Any]]:
    """A turn that raised still holds the plan of the one before."""
    return list(state["plan"]) if is_finished(state) else []


def moved_by(state: State) -> list[CaseRef]:
    return [move["deliver"]["case"] for move in plan_of(state) if "deliver" in move]


def find_turn(checkpoints: Sequence[CheckpointTuple], input_id: str) -> int:
    for n, saved in enumerate(checkpoints):
        if state_of(saved).get("consumed") == input_id:
            return n
    raise CheckpointGone(input_id)


def version_at(saver: Saver, conversation: str, case: CaseRef, checkpoint: str) -> int:
    """That of the plan which led to this checkpoint of the case. It may have been migrated since."""
    turn = history(saver, conversation_thread(conversation), before=checkpoint, limit=1)
    refs = [ref for saved in turn for ref in moved_by(state_of(saved))]
    return next((ref for ref in refs if ref["id"] == case["id"]), case)["version"]


def histories(saver: Saver, cases: Iterable[str], before: str = "") -> dict[str, list[CheckpointTuple]]:
    """The checkpoints of these cases and of those that they went on as, which no plan names."""
    found: dict[str, list[CheckpointTuple]] = {}
    unread = list(cases)
    while unread:
        if (case := unread.pop()) not in found:
            found[case] = history(saver, thread_of(case), before)
            states = map(state_of, found[case])
            unread += [successor_of(case, state) for state in states if "successor" in state]
    return found


def turns_of(
    saver: Saver, checkpoints: Sequence[CheckpointTuple], before: State, until: str
) -> list[PastTurn]:
    """One query for each case. `until` is the checkpoint of the next turn, if there is one."""
    states = [state_of(saved) for saved in checkpoints]
    # A listed case can be ended by what another did.
    cases = {ref["id"] for state in states for ref in [*moved_by(state), *state.get("cases", [])]}
    steps = [step for case, past in histories(saver, cases, until).items() for step in steps_of(case, past)]
    steps.sort(key=lambda step: step.checkpoint)
    turns = []
    for saved, end in zip(checkpoints, [*map(id_of, checkpoints[1:]), None], strict=False):
        # A plan is saved before any case hears of it, so a case's steps lie between two turns.
        moved = [s for s in steps if id_of(saved) < s.checkpoint and (end is None or s.checkpoint < end)]
        turns.append(PastTurn(id_of(saved), state_of(saved), [*_own_steps(saved, before), *moved]))
        before = state_of(saved)
    return turns


def _own_steps(saved: CheckpointTuple, before: State) -> list[Step]:
    after = state_of(saved)
    shared: dict[str, Any] = {
        "origin": id_of(saved),
        "checkpoint": id_of(saved),
        "at": time_of(saved),
        "metadata": saved.metadata,
    }
    if saved.metadata.get("source") == "fork":
        return [Step(kind="restored", node="", before=before, after=after, **shared)]
    steps, nodes = [], nodes_run(saved)
    for node in nodes:
        writers = {key: [n for n in WRITERS.get(key, ["plan"]) if n in nodes][-1:] for key in after}
        state = before | {key: after[key] for key in after if writers[key] == [node]}
        steps.append(Step(kind="ran", node=node, before=before, after=state, **shared))
        before = state
    if error := error_at(saved):
        steps.append(
            Step(kind="failed", node=due_at(saved), before=after, after=after, error=error, **shared)
        )
    return steps
