"""Taking a live conversation back to the end of an earlier turn, by adding checkpoints and deleting none.

Like any turn it saves its plan first, so after a crash it is simply run again.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal, cast

from langgraph.checkpoint.base import CheckpointTuple

from agent.assistant import Assistant
from agent.cases import Case, Delivery, thread_of
from agent.dialogue.state import Move
from agent.dialogue.titles import title_of
from agent.history.forks import Stack, fork, stack_at
from agent.history.internals import namespace_of, state_of
from agent.history.steps import CheckpointGone, State, history, id_of
from agent.history.turns import conversation_thread, find_turn, histories, plan_of
from agent.inputs import CaseRef, Resume
from agent.turn import Turn
from agent.understanding.commands import Forget, Usage
from agent.wording import Reply, Text, listing, sentences

CaseResult = Literal[
    "restored",  # to the question that it was asking
    "closed",  # it was opened after that turn
    "acted",  # it has an effect in the ledger, so it stays as it is
    "decided",  # an operator's decision came first, and is on its way to it
    "migrated",  # its checkpoints of that time belong to another version of its flow
    "pruned",  # its checkpoints of that time are gone
]

NOTICE = Reply(
    "Our team has taken this conversation back to an earlier point.", zh="客服人员已将对话退回到之前的步骤。"
)
CLOSED = Reply("This has been dropped: {titles}.", zh="以下申请已撤销：{titles}。")
STANDS = Reply("This is not affected: {titles}.", zh="以下申请不受影响：{titles}。")

ONE_TIME_CODE = "code_"  # its email is in the ledger, but changes nothing that a rewind could contradict


@dataclass(frozen=True)
class RewindResult:
    notice: Text
    fates: dict[str, CaseResult]  # by case; those that have not moved since are left out
    turn: Turn


def cases_that_acted(effects: Iterable[tuple[str, str]]) -> set[str]:
    """From the case and name of each effect. One that has no answer yet may have happened, so it counts."""
    return {case for case, name in effects if not name.startswith(ONE_TIME_CODE)}


class Rewind:
    """Takes one conversation back to the end of one turn."""

    def __init__(self, assistant: Assistant, to: str, acted: Collection[str]) -> None:
        """`to` is the id of that turn's input. Raises CheckpointGone."""
        self.assistant, self.to, self.acted = assistant, to, acted
        self.turns = history(assistant.checkpointer, conversation_thread(assistant.conversation))
        n = find_turn(self.turns, to)
        self.target, self.later = self.turns[n], self.turns[n + 1 :]
        refs = {ref["id"]: ref for saved in self.turns[n:] for ref in state_of(saved).get("cases", [])}
        self.cases: dict[str, Case] = {}
        for key in refs:
            ref: CaseRef | None = refs[key]
            while ref and (ref["flow"], ref["version"]) in assistant.flows.versions:
                case = self.cases[ref["id"]] = assistant.thread(refs.get(ref["id"], ref)).read()
                ref = case.successor["case"] if case.successor else None
        # That turn's list was saved before its cases ran, so it lacks any that they went on as.
        then = [ref["id"] for ref in state_of(self.target)["cases"]]
        begun = histories(assistant.checkpointer, then, id_of(self.later[0]) if self.later else "")
        self.listed = [*then, *(key for key, past in begun.items() if past and key not in then)]

    def foresee(self) -> dict[str, CaseResult]:
        """What would become of each case. It writes nothing."""
        return {key: fate for key, case in self.cases.items() if (fate := self._fate(case))}

    def returns_to(self, case: str) -> CheckpointTuple:
        """The checkpoint that a case which is to be restored goes on from."""
        return _stack_before(self._past(self.cases[case]), id_of(self.later[0]))[-1]

    def carry_out(self, input_id: str) -> RewindResult:
        head = state_of(self.turns[-1])
        given = head["input"] if head.get("consumed") == input_id else self._save_plan(input_id)
        for key, fate in given["fates"].items():
            if fate == "restored":
                self._restore(self.cases[key], input_id)
        return RewindResult(
            self._notice(given["fates"]), given["fates"], self.assistant.turn(cast(Resume, given))
        )

    def _fate(self, case: Case) -> CaseResult | None:
        past = self._past(case)
        if not self.later or not past or id_of(past[-1]) < id_of(self.later[0]):
            return None
        if any(key in self.acted for key in histories(self.assistant.checkpointer, [case.id])):
            return "acted"
        if case.id not in self.listed:
            return "closed" if case.is_open else None
        if not (stack := _stack_before(past, id_of(self.later[0]))):
            return "pruned"
        since = [state_of(saved) for saved in self.turns if id_of(saved) > id_of(stack[-1])]
        deliveries = [move["deliver"] for state in since for move in plan_of(state) if "deliver" in move]
        migrated = any(each["how"] == "migrate" and each["case"]["id"] == case.id for each in deliveries)
        return "migrated" if migrated else "restored"

    def _past(self, case: Case) -> list[CheckpointTuple]:
        return history(self.assistant.checkpointer, thread_of(case.id))

    def _save_plan(self, input_id: str) -> dict[str, Any]:
        fates = self.foresee()
        for key, fate in fates.items():
            case = self.cases[key]
            abandoned = fate in ("restored", "closed") and case.status == "awaiting_approval"
            if abandoned and not self.assistant.ports.withdraw(str(case.question)):
                fates[key] = "decided"
        given = {"kind": "resume", "id": input_id, "to": self.to, "fates": fates}
        then, now = state_of(self.target), state_of(self.turns[-1])
        later = [key for key in fates if key not in self.listed and self.cases[key].is_open]
        changes: State = {
            "input": given,
            "consumed": input_id,
            "cause": "resume",
            "commands": [],
            "usage": asdict(Usage()),
            "missed": False,
            "plan": [move for key, fate in fates.items() if (move := _move(self.cases[key].ref, fate))],
            "cases": [self.cases[key].ref for key in [*later, *self.listed] if key in self.cases],
            "offer": None,
            "language": now["language"],
            "tongue": now.get("tongue", ""),
            "proofs": now["proofs"],
        }
        if (offer := then.get("offer")) and offer["id"] == self.to:
            changes["offer"] = {**offer, "id": input_id}
            changes["plan"] += [Move(say=move["say"]) for move in then["plan"] if "say" in move][-1:]
        if any(Forget().model_dump() in state_of(saved).get("commands", []) for saved in self.later):
            changes |= {"window": [], "summary": "", "carried": {}, "focus": {}}
        assistant = self.assistant
        fork(assistant.dialogue, [self.target], changes, assistant.checkpointer, assistant.config)
        return given

    def _restore(self, case: Case, input_id: str) -> None:
        thread = self.assistant.thread(case.ref)
        if case.state.get("consumed") != input_id:
            changes: State = {"consumed": input_id, "said": []}
            past = self._past(case)
            stack = _stack_before(past, id_of(self.later[0]))
            if "successor" not in state_of(stack[0]) and any("successor" in state_of(each) for each in past):
                changes["rewound"] = input_id
            fork(thread.graph, stack, changes, self.assistant.checkpointer, thread.config)
        if not thread.read().state.get("confirm"):
            self.assistant.ports.ledger.release(case.id)

    def _notice(self, fates: dict[str, CaseResult]) -> Text:
        def about(reply: Reply, *which: CaseResult) -> list[Text]:
            titles = [title_of(self.cases[key]) for key, fate in fates.items() if fate in which]
            return [reply(titles=listing(titles))] if titles else []

        return sentences(
            NOTICE(), *about(CLOSED, "closed"), *about(STANDS, "acted", "decided", "migrated", "pruned")
        )


def _stack_before(past: Sequence[CheckpointTuple], moment: str) -> Stack:
    """Where the case stood then, or nothing if that has been pruned.

    A confirmation that has lapsed since is not brought back: the customer may have changed their mind,
    and its claims are gone. The case then goes back a little further, to where it asked for it.
    """
    for saved in reversed([saved for saved in past if id_of(saved) < moment]):
        try:
            stack = stack_at(past, id_of(saved))
        except CheckpointGone:
            break
        terms = state_of(stack[0]).get("confirm") or state_of(saved).get("confirm")
        since = [state_of(each) for each in past if id_of(each) >= id_of(stack[0]) and not namespace_of(each)]
        stands = all(state.get("confirm") == terms and "outcome" not in state for state in since)
        if stands or not terms or "outcome" in state_of(saved):
            return stack
    return []


def _move(case: CaseRef, fate: CaseResult) -> Move | None:
    if fate == "closed":
        return Move(deliver=Delivery(case=case, how="close", update={"outcome": "cancelled"}))
    # A restored case stands just before its question, and only has to be run.
    return Move(deliver=Delivery(case=case, how="retry", update={})) if fate == "restored" else None
