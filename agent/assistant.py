"""The agent's one door: an input, a checkpointer and the ports go in, and what to show comes out.

Offer an input again after a crash and `turn` does only what was left, then returns the same Turn.
The caller must see to two things: one turn at a time for a conversation, and no next input before
this one's turn has returned.
"""

import logging
from collections.abc import Mapping
from datetime import timedelta
from typing import Any, cast

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver

from agent import wording
from agent.cases import AlreadyDecided, Case, CaseThread, Delivery, thread_of
from agent.dialogue import enquiry, memory, replies
from agent.dialogue.floor import with_successors
from agent.dialogue.graph import DIALOGUE
from agent.dialogue.handover import handover, when_to_expect_them
from agent.dialogue.state import Context, Conversation, Move
from agent.dialogue.titles import title_of
from agent.dialogue.turn_end import closing_of
from agent.flows import Flows
from agent.flows.messages import Message
from agent.inputs import CaseRef, ForCase, Input
from agent.ports import Outage, Ports
from agent.ports.shop import Unavailable
from agent.turn import ASIDE, OWN, CaseReport, Failure, Turn
from agent.understanding.commands import Usage
from agent.voice import memo
from agent.voice.speech import Words
from agent.voice.turns import give_voice

logger = logging.getLogger(__name__)

MAX_CASES_A_TURN = 20  # so that two flows cannot pass a request to each other for ever
RETRY_SECONDS = (1, 2, 4, 8, 16)
LONGEST_RETRY_SECONDS = 3600
WORTH_MENTIONING_SECONDS = 4


class Assistant:
    """Runs one conversation's turns."""

    def __init__(
        self,
        conversation: str,
        flows: Flows,
        checkpointer: BaseCheckpointSaver[Any],
        ports: Ports,
        metadata: Mapping[str, Any] | None = None,
    ):
        """`metadata` is written, unencrypted, beside each checkpoint."""
        self.conversation, self.flows, self.ports = conversation, flows, ports
        self.checkpointer, self.metadata = checkpointer, dict(metadata or {})
        self.dialogue = DIALOGUE.copy({"checkpointer": checkpointer})
        self.config = RunnableConfig(
            configurable={"thread_id": f"chat-{conversation}"},
            recursion_limit=10,
            metadata=self.metadata,
            callbacks=list(ports.callbacks),
        )

    def turn(self, given: Input) -> Turn:
        with wording.reworded(self.ports.wordings, self.ports.catalogues):
            return self._turn(given)

    def _turn(self, given: Input) -> Turn:
        saved = self.checkpointer.get_tuple(self.config)
        state = cast(Conversation, saved.checkpoint["channel_values"] if saved else {})
        cases = self._read_cases(state, given)
        if state.get("consumed") != given["id"]:
            # The plan is saved before any case hears of it: a model might not say the same thing twice.
            begun = state.get("input") == given and self.dialogue.get_state(self.config).tasks
            state = self._plan(None if begun else {"input": given}, list(cases.values()), memo.recall(saved))

        turn = Turn(state["language"], Usage(**state["usage"]), missed=state["missed"])
        turn.catalogue = tongue if (tongue := state.get("tongue", "")) in self.ports.catalogues else ""
        for move in state["plan"]:
            if "deliver" in move:
                self._deliver(move, given, turn)
            elif "say" in move:
                own = {OWN: not move["say"].get("markdown"), ASIDE: move.get("aside")}
                turn.messages.append({**move["say"], **own})
        self._end_moot(list(cases.values()), given, turn)
        cases |= {report.case.id: report.case for report in turn.cases}
        listed = with_successors(state["cases"], cases.values())
        reasons = [move["call_person"] for move in state["plan"] if "call_person" in move]
        reasons += [message.pop("handover") for message in turn.messages if "handover" in message]
        if reasons:
            turn.handover = handover(reasons, state, listed)
            turn.messages.append({"text": when_to_expect_them(self.ports)})
        turn.close(closing_of(state, listed))
        if self.ports.voice and turn.messages and (planned := self.checkpointer.get_tuple(self.config)):
            give_voice(turn, planned, self.checkpointer, self.ports)
        for message in turn.messages:
            message.pop(ASIDE, None)
        return turn

    def is_for_the_team(self, text: str, ref: CaseRef, language: wording.Language) -> bool:
        """Whether these words answer what an operator has asked about that case. It writes nothing."""
        with wording.reworded(self.ports.wordings):
            return enquiry.is_answer(text, self.thread(ref).read(), language, self.flows, self.ports)

    def thread(self, ref: CaseRef) -> CaseThread:
        flow = self.flows.pinned(ref["flow"], ref["version"])
        return CaseThread(ref["id"], flow, self.checkpointer, self.ports, self.metadata)

    def _plan(self, graph_input: Conversation | None, cases: list[Case], last: Words | None) -> Conversation:
        spoken = last["replies"] if last else {}
        context = Context(self.conversation, self.flows, self.ports, cases, self.ports.memory.read(), spoken)
        return cast(
            Conversation, self.dialogue.invoke(graph_input, self.config, context=context, durability="exit")
        )

    def _read_cases(self, state: Conversation, given: Input) -> dict[str, Case]:
        """Raises UnknownFlow, before anything is written, for an open case that this code cannot run."""
        refs = [ref for ref in state.get("cases", []) if not self._is_retired(ref)]
        if "case" in given:
            ref = cast(ForCase, given)["case"]
            # If it is listed, that is with the version that it has now.
            refs = refs if any(listed["id"] == ref["id"] for listed in refs) else [ref, *refs]
        if given["kind"] == "migration":
            self.flows.pinned(given["case"]["flow"], given["to"])
        cases = {}
        while refs:
            case = cases[refs[0]["id"]] = self.thread(refs[0]).read()
            following = [case.successor["case"]] if case.successor and self._can_run(case.successor) else []
            refs = [ref for ref in [*following, *refs] if ref["id"] not in cases]
        return cases

    def _can_run(self, delivery: Delivery) -> bool:
        return (delivery["case"]["flow"], delivery["case"]["version"]) in self.flows.versions

    def _is_retired(self, ref: CaseRef) -> bool:
        """It has finished, and its version has since been removed."""
        if (ref["flow"], ref["version"]) in self.flows.versions:
            return False
        saved = self.checkpointer.get({"configurable": {"thread_id": thread_of(ref["id"])}})
        return saved is not None and "outcome" in saved["channel_values"]

    def _deliver(self, move: Move, given: Input, turn: Turn) -> None:
        thread = self.thread(move["deliver"]["case"])
        try:
            case = thread.deliver(move["deliver"], given["id"])
        except AlreadyDecided:
            turn.messages.append({"text": replies.ALREADY_DECIDED()})
            return
        except Outage:
            raise
        except Exception as error:
            # If the checkpointer failed, this read fails too, and the caller offers the input again.
            case = thread.read()
            if case.status != "running":
                raise
            logger.warning(
                "Step %s failed: %s",
                case.current_step,
                type(error).__name__,
                exc_info=True,
                extra={"case": case.id},
            )
            self._report_failure(case, error, given["failures"] + 1 if given["kind"] == "retry" else 1, turn)
            return

        turn.cases.append(CaseReport(case, timers=self._timers(case)))
        turn.messages += [
            dict(message)
            for message in [*([move["say"]] if "say" in move else []), *case.state.get("said", [])]
        ]
        if case.waits_for and not case.asking:
            turn.messages.append({"text": case.waits_for["text"]})
        if case.successor:
            self._go_on(case.successor, given, turn)
        elif not case.is_open and case.flow.acts:
            profile = self.ports.memory.read()
            memory.note_ending(profile, case)
            self.ports.memory.write(profile)

    def _go_on(self, start: Delivery, given: Input, turn: Turn) -> None:
        if self._can_run(start) and len(turn.cases) < MAX_CASES_A_TURN:
            self._deliver(Move(deliver=start), given, turn)
        else:
            turn.messages.append({"text": replies.NOT_OFFERED(), "handover": replies.NOT_OFFERED()})

    def _end_moot(self, cases: list[Case], given: Input, turn: Turn) -> None:
        """End the cases that this turn has left with no point: by its effect, or by taking their place."""
        moved = {report.case.id: report.case for report in turn.cases}
        acted = any(case.flow.acts and case.status == "done" for case in moved.values())
        successors = [moved.get(case.successor["case"]["id"]) for case in moved.values() if case.successor]
        titles = [title_of(case) for case in successors if case]
        for case in (case for case in cases if case.id not in moved):
            why = case.state.get("moot") if case.state.get("consumed") == given["id"] else None
            if not why and case.asking and title_of(case) in titles:
                why = replies.BEGUN_AGAIN(title=title_of(case))
            if why := why or (acted and case.waits_for and case.flow.is_moot(case.state, self.ports)):
                ending = case.overridden("close", {"outcome": "cancelled", "moot": why})
                self._deliver(Move(deliver=ending, say=Message(text=why)), given, turn)

    def _timers(self, case: Case) -> dict[str, timedelta]:
        if case.waits_for and "until" in case.waits_for:
            return {"expire": case.waits_for["until"] - self.ports.now()}
        if not case.asking:
            return {}
        reminder = {"remind": case.flow.remind_after} if case.flow.remind_after else {}
        return {**reminder, "expire": case.flow.patience or self.ports.policy.patience}

    def _report_failure(self, case: Case, error: Exception, failures: int, turn: Turn) -> None:
        retry_in: float | None = None
        if failures <= len(RETRY_SECONDS):
            asked = error.retry_after if isinstance(error, Unavailable) else None
            retry_in = min(max(RETRY_SECONDS[failures - 1], asked or 0), LONGEST_RETRY_SECONDS)
        report = CaseReport(case, Failure.of(error, failures, retry_in))
        turn.cases.append(report)
        if retry_in is None:
            turn.messages.append({"text": replies.FAILED(title=report.title)})
        elif retry_in == WORTH_MENTIONING_SECONDS or (failures == 1 and retry_in > WORTH_MENTIONING_SECONDS):
            turn.messages.append({"text": replies.STILL_TRYING(title=report.title)})
