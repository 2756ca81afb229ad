"""What the customer and the team are told of the graph's run."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from agent.adapter import cases, messages, replies
from agent.adapter.context import Identity
from agent.adapter.thread import Note, Standing, Wait
from agent.dialogue.handover import Handover, when_to_expect_them
from agent.ports import Ports
from agent.text import clean
from agent.turn import Turn
from agent.understanding.commands import Usage
from agent.wording import Language, Text, localise, verbatim

MAX_REPLY = 100_000


@dataclass
class Report:
    """Makes one Turn."""

    language: Language
    identity: Identity | None
    ports: Ports

    def __post_init__(self) -> None:
        self.turn = Turn(self.language, Usage())
        self.email = self.identity["email"] if self.identity else ""

    def of_run(self, given: Mapping[str, Any], note: Note, standing: Standing, usage: Usage) -> Turn:
        self.turn.usage = usage
        is_decided, is_cut_short = given["kind"] != "message", note.error or note.stopped
        if is_decided:
            outcome = "done" if given.get("approved") else "rejected"
            self._close(note.answers, "cancelled" if note.error or given["kind"] == "timer" else outcome)
        for question in note.approvals:
            if not standing.wait(question) and self.ports.withdraw(question):
                self._close(question, "cancelled")
        new = [wait for wait in standing.waits if wait.review and wait.id not in note.approvals]
        self._open(new)

        # Only a finished run's: what was written before a pause may be the very draft that is under review.
        words = "" if is_cut_short or standing.waits else messages.closing_words(standing.state)
        if given["kind"] == "timer":
            self._say(replies.EXPIRED())
        if note.error:
            self._say(replies.FAILED())
        elif words:
            self._say(clean(words[:MAX_REPLY]), markdown=True)
        elif new:
            self._say(replies.PASSED_ON())
        elif given["kind"] == "decision":
            verdict = replies.APPROVED if given["approved"] else replies.REJECTED
            self._say(replies.PARTLY_DECIDED() if any(wait.review for wait in standing.waits) else verdict())
        elif not (is_decided or note.hand_offs or any(wait.question for wait in standing.waits)):
            self._say(replies.PASSED_ON() if standing.waits else replies.NO_ANSWER())
        if given.get("note") and not note.told_the_agent:
            self._say(replies.NOTE(note=given["note"]))
        failed = [replies.NOT_CARRIED_OUT()] if note.error and is_decided else []
        self._call_team([*map(verbatim, note.hand_offs), *failed])
        return self._ending(standing, may_release=bool(note.answers))

    def of_held(self, given: Mapping[str, Any], standing: Standing) -> Turn:
        self.turn.holds = True
        if given.get("held"):  # they have been told
            return self.turn
        self._say(
            replies.KEPT_FOR_LATER() if any(wait.question for wait in standing.waits) else replies.KEPT()
        )
        return self._ending(standing)

    def of_lost(self, given: Mapping[str, Any], standing: Standing) -> Turn:
        """A decision on a run that has since failed."""
        self._close(given["question"], "cancelled")
        if given.get("approved"):
            self._call_team([replies.NOT_CARRIED_OUT()])
        return self._ending(standing)

    def of_waiting(self, standing: Standing) -> Turn:
        """After a person has talked to the customer: where things stand."""
        self._open(standing.waits)
        return self._ending(standing)

    def _say(self, text: Text | str, **more: Any) -> None:
        self.turn.messages.append(localise({"text": text, **more}, self.language))

    def _open(self, waits: list[Wait]) -> None:
        self.turn.cases += [cases.awaiting(wait, wait.review, self.email) for wait in waits if wait.review]

    def _close(self, question: str, outcome: str) -> None:
        self.turn.cases.append(cases.closed(question, outcome, self.email))

    def _call_team(self, reasons: list[Text]) -> None:
        if reasons:
            self.turn.handover = Handover(urgent=False, summary=reasons)
            self._say(when_to_expect_them(self.ports))

    def _ending(self, standing: Standing, may_release: bool = True) -> Turn:
        """One question at a time, and last, so that the customer knows what their next words answer."""
        for wait in standing.waits:
            if wait.question:
                asked = {"id": wait.id, "case": None, "name": "answer", "kind": "value"}
                choices = {"choices": each} if (each := list(map(clean, wait.question["choices"]))) else {}
                self._say(clean(wait.question["text"][:MAX_REPLY]), markdown=True, question=asked, **choices)
                break
        self.turn.releases = may_release and not standing.waits
        return self.turn
