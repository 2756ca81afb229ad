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

from agent.cases import AlreadyDecided, Case, CaseThread, thread_of
from agent.dialogue import memory, replies
from agent.dialogue.floor import floor_of
from agent.dialogue.graph import DIALOGUE
from agent.dialogue.state import Context, Conversation, Move
from agent.flows import Flows
from agent.flows.messages import PERSON, Message
from agent.inputs import CaseRef, ForCase, Input
from agent.ports import Outage, Ports
from agent.ports.shop import Unavailable
from agent.turn import CaseReport, Failure, Turn
from agent.understanding.commands import Usage
from agent.wording import localise, sentences

logger = logging.getLogger(__name__)

RETRY_SECONDS = (1, 2, 4, 8, 16)
LONGEST_RETRY_SECONDS = 3600
WORTH_MENTIONING_SECONDS = 4
SHOWN_OF_A_QUESTION = (*Message.__annotations__, "picker", "form", "takes_files")


class Assistant:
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
        saved = self.checkpointer.get(self.config)
        state = cast(Conversation, saved["channel_values"] if saved else {})
        cases = self._read_cases(state, given)
        if state.get("consumed") != given["id"]:
            # The plan is saved before any case hears of it: a model might not say the same thing twice.
            begun = state.get("input") == given and self.dialogue.get_state(self.config).tasks
            state = self._plan(None if begun else {"input": given}, list(cases.values()))

        turn = Turn(state["language"], Usage(**state["usage"]), missed=state["missed"])
        for move in state["plan"]:
            if "deliver" in move:
                self._deliver(move, given, turn)
            else:
                turn.messages.append(dict(move["say"]))
                turn.wants_person |= move.get("call_person", False)
        cases |= {report.case.id: report.case for report in turn.cases}
        self._ask([cases[ref["id"]] for ref in state["cases"] if ref["id"] in cases], state, turn)
        turn.messages = [
            {key: value for key, value in localise(message, turn.language).items() if value}
            for message in turn.messages
        ]
        return turn

    def thread(self, ref: CaseRef) -> CaseThread:
        flow = self.flows.pinned(ref["flow"], ref["version"])
        return CaseThread(ref["id"], flow, self.checkpointer, self.ports, self.metadata)

    def _plan(self, graph_input: Conversation | None, cases: list[Case]) -> Conversation:
        context = Context(self.conversation, self.flows, self.ports, cases, self.ports.memory.read())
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
        return {ref["id"]: self.thread(ref).read() for ref in refs}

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
                "Step %s failed: %s", case.current_step, type(error).__name__, extra={"case": case.id}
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
        if not case.is_open and case.flow.acts:
            profile = self.ports.memory.read()
            memory.note_ending(profile, case)
            self.ports.memory.write(profile)

    def _timers(self, case: Case) -> dict[str, timedelta]:
        if not case.asking:
            return {}
        reminder = {"remind": case.flow.remind_after} if case.flow.remind_after else {}
        return {**reminder, "expire": case.flow.patience or self.ports.policy.patience}

    def _report_failure(self, case: Case, error: Exception, failures: int, turn: Turn) -> None:
        retry_in: float | None = None
        if failures <= len(RETRY_SECONDS):
            asked = error.retry_after if isinstance(error, Unavailable) else None
            retry_in = min(max(RETRY_SECONDS[failures - 1], asked or 0), LONGEST_RETRY_SECONDS)
        report = CaseReport(case, Failure(failures, retry_in, f"{type(error).__name__}: {error}"))
        turn.cases.append(report)
        if retry_in is None:
            turn.messages.append({"text": replies.FAILED(title=report.title)})
        elif retry_in == WORTH_MENTIONING_SECONDS or (failures == 1 and retry_in > WORTH_MENTIONING_SECONDS):
            turn.messages.append({"text": replies.STILL_TRYING(title=report.title)})

    def _ask(self, cases: list[Case], state: Conversation, turn: Turn) -> None:
        """End on the one open question, so that the customer always knows what a "yes" would mean."""
        floor, offer = floor_of(cases), state.get("offer")
        if floor is None or floor.waits_for is None:
            if offer and offer["id"] == state["consumed"] and turn.messages:
                turn.messages[-1]["question"] = {
                    "id": offer["id"],
                    "case": None,
                    "name": "offer",
                    "kind": "confirm",
                }
            return
        moved = [report.case.id for report in turn.cases]
        kind = state["input"]["kind"]
        if not turn.messages and floor.id not in moved and kind not in ("message", "resume"):
            return
        question = floor.waits_for
        message: dict[str, Any] = {key: question.get(key) for key in SHOWN_OF_A_QUESTION}
        several = sum(report.status != "cancelled" for report in turn.cases) > 1
        digressed = turn.messages and (floor.id not in [*state["spoken_of"], *moved] or several)
        if digressed or kind == "resume":
            message["text"] = sentences(replies.BACK_TO(title=CaseReport(floor).title), question["text"])
        # Only the last message's quick replies are live.
        earlier = turn.messages[-1].pop("choices", []) if turn.messages else []
        message["choices"] = [*(message["choices"] or []), *(c for c in earlier if c == PERSON())]
        message["question"] = {
            "id": floor.question,
            "case": floor.id,
            "name": floor.asking,
            "kind": question["kind"],
        }
        turn.messages.append(message)
