"""Answering, correcting, going back and cancelling: written once, from what a flow declares."""

from typing import Any

from agent.cases import Case, Delivery
from agent.dialogue import replies
from agent.dialogue.state import Move
from agent.dialogue.titles import title_of
from agent.flows.messages import Message
from agent.flows.state import Update
from agent.flows.value import MAX_FREE_TEXT, Value
from agent.wording import listing


class Draft:
    """All that one message changes in one case."""

    def __init__(self, case: Case, encoder: object, *, is_new: bool = False) -> None:
        self.case, self.encoder, self.is_new = case, encoder, is_new
        self.changes: Update = {}
        self.corrected: list[Value] = []
        self.went_back = self.confirmed = self.cancelled = self.quiet = self.lacks = False

    @property
    def state(self) -> dict[str, Any]:
        return self.case.state | self.changes

    def give(self, name: str, text: str, *, asked: bool) -> bool:
        """False if the words are not such a value."""
        value = self.case.flow.value(name)
        if value is None:
            return False
        resolved = value.resolve(text, {**self.state, "encoder": self.encoder}, asked=asked)
        if resolved is not None:
            self.set(name, resolved)
        elif (value.options or value.choose) and not value.offered(self.state) and name != self.case.asking:
            early = self.state.get("early", {})
            told = text if early.get(name, text) == text else f"{early[name]}\n{text}"[-MAX_FREE_TEXT:]
            self.changes["early"] = {**early, name: told}
        else:
            return False
        return True

    def set(self, name: str, value: Any) -> None:
        if value == self.state.get(name):
            return
        if self.state.get(name) is not None:
            self.corrected += filter(None, [self.case.flow.value(name)])
            self._clear(name)
        self.changes[name] = value
        self.changes["answered"] = [*self._answered_except(name), name]

    def go_back(self, name: str | None) -> bool:
        """False if there is nothing to go back to."""
        name = name or next(reversed(self._answered_except(self.case.asking)), None)
        if name is None or not self.case.flow.value(name):
            return False
        self.went_back = True
        self._clear(name)
        self.changes["answered"] = self._answered_except(name)
        return True

    def _clear(self, name: str) -> None:
        stale = self.case.flow.consequences([name])
        self.changes |= dict.fromkeys([name, *sorted(stale)])
        self.changes["early"] = {
            key: text for key, text in self.state.get("early", {}).items() if key != name
        }
        self.changes["answered"] = [key for key in self.state.get("answered", []) if key not in stale]

    def _answered_except(self, name: str | None) -> list[str]:
        return [key for key in self.state.get("answered", []) if key != name]

    def move(self) -> Move | None:
        case = self.case
        if self.is_new:
            return (
                None
                if self.cancelled
                else Move(deliver=Delivery(case=case.ref, how="start", update=self.state))
            )
        if self.cancelled:
            close = Move(deliver=case.overridden("close", {"outcome": "cancelled"}))
            return (
                close
                if self.quiet
                else close | Move(say=Message(text=replies.CANCELLED(title=title_of(case))))
            )
        if not self.changes:
            # Only with nothing changed: a yes is to the terms that were shown.
            return self._answer({"confirm": (case.waits_for or {})["terms"]}) if self.confirmed else None
        if (case.asking in self.changes or self.lacks) and not (self.corrected or self.went_back):
            return self._answer(self.changes)

        choices = {value.name for value in case.flow.values if value.choose}
        lapsed = {"confirm": None, "approval": None, "completed_steps": None}
        move = Move(deliver=case.overridden("restart", self.changes | lapsed))
        if not case.asking:
            move["say"] = Message(text=replies.CHANGED_AND_WITHDRAWN())
        elif "form" in (case.waits_for or {}) or self.went_back:
            pass  # the form or the question shows it
        elif now := [text for value in self._changed_answers() if (text := value.reads_as(self.state))]:
            move["say"] = Message(text=replies.CHANGED(value=listing(now)))
        elif case.asking != "confirm" or not choices & self.changes.keys():
            move["say"] = Message(text=replies.NOTED())  # else the new terms show it
        return move

    def _changed_answers(self) -> list[Value]:
        """Of the corrected values, those that the case had got past. Any other was only said early."""
        asked = self.case.flow.value(self.case.asking)
        values = list(self.case.flow.values)
        is_early = asked is not None and not self.case.state.get("proof")
        return [
            v for v in self.corrected if not (asked and is_early and values.index(v) > values.index(asked))
        ]

    def _answer(self, update: Update) -> Move:
        assert self.case.question
        return Move(
            deliver=Delivery(case=self.case.ref, how="answer", update=update, question=self.case.question)
        )
