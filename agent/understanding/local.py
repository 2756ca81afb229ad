"""Understanding with no language model: rules for the talk around a case, a classifier for requests."""

from dataclasses import dataclass, field

from agent.understanding.actions import actions_in, actions_of, asks_for_something
from agent.understanding.answers import hesitates, yes_or_no
from agent.understanding.classifier import Classifier, Verdict
from agent.understanding.commands import (
    MAX_COMMANDS,
    Ask,
    Cancel,
    Command,
    Deny,
    Give,
    Hold,
    Remember,
    Smalltalk,
    Start,
    Unclear,
    Understanding,
)
from agent.understanding.giving import takes_any_words
from agent.understanding.memory import memories
from agent.understanding.phrasing import clauses, fold, is_question, pattern, plain
from agent.understanding.repair import case_doing, open_cases, repair
from agent.understanding.replies import confirmation, corrects, follow_up, is_label, values_for
from agent.understanding.requests import bare_values, quick_reply, requests
from agent.understanding.situation import OpenCase, Situation
from agent.understanding.smalltalk import courtesy
from agent.understanding.splitting import without_negated

_LEFT_OVER = pattern(
    r"\b(?:i|and|but|so|no|ok|please|thanks|actually|sorry|any ?more|just|now|btw)\b|算了|谢谢|[我了吧啊那就先 ?]"
)


@dataclass(frozen=True)
class LocalUnderstander:
    classifier: Classifier

    def understand(self, text: str, situation: Situation) -> Understanding:
        reading = Reading(self.classifier, situation)
        commands = reading.message(text.strip())[:MAX_COMMANDS]
        return Understanding(commands, min((v.confidence for v in reading.verdicts.values()), default=1.0))


@dataclass(frozen=True)
class Reading:
    """One message on its way through the rules, the surest first."""

    classifier: Classifier
    situation: Situation
    verdicts: dict[str, Verdict] = field(default_factory=dict)

    def message(self, text: str) -> list[Command]:
        case = self.situation.case
        if not plain(text):
            return [Unclear()]
        if case and case.asking and is_label(text, case):
            return [Give(name=case.asking, text=text)]
        if commands := quick_reply(text, self.situation):
            return commands
        remembered, rest = memories(text, self.situation.topics)
        if not remembered or self._is_an_answer(text, remembered):
            return self._business(text)
        if _says_nothing(rest) or courtesy(rest):
            return remembered
        business = self._business(" ".join(rest.split()).lstrip(",，.。 "))
        return remembered + [command for command in business if not isinstance(command, Unclear | Smalltalk)]

    def _is_an_answer(self, text: str, remembered: list[Command]) -> bool:
        """ "I prefer blue" says something about the customer, but not when we asked which colour."""
        case = self.situation.case
        if not case or not all(isinstance(c, Remember) and c.topic != "name" for c in remembered):
            return False
        asked = case.flow.value(case.asking)
        if asked and takes_any_words(asked):
            return case.flow.follow_ups or any(
                isinstance(c, Remember) and c.topic == "dislikes" for c in remembered
            )
        return any(give.name == case.asking for give in values_for(text, case))

    def _business(self, text: str) -> list[Command]:
        case = self.situation.case
        if case and self._explains(text, case):
            return self._reply(text, case)
        if command := self._stock_phrase(text):
            return [command]
        rest, turned_down = without_negated(text)
        if turned_down:
            return self._instead(rest, turned_down)
        if case and not case.finished:
            return self._reply(text, case)
        if case and (give := follow_up(text, case)) and not self._digresses(text, case):
            return [give]
        return self._requests(text)

    def _explains(self, text: str, case: OpenCase) -> bool:
        """Asked for a reason, "wrong item" and "changed my mind" are one, and repair nothing."""
        asked = case.flow.value(case.asking)
        if not asked or not takes_any_words(asked) or not asked.spot or asked.spot("some ordinary words"):
            return False
        withdraws = without_negated(text)[1] & actions_of(case.flow) or any(
            repair(text[start:end], self.situation) == Cancel() and not asked.spot(text[start:end])
            for start, end in clauses(text)[:4]
        )
        return not withdraws and bool(asked.spot(text) or plain(text) == "不要了")

    def _stock_phrase(self, text: str) -> Command | None:
        case = self.situation.case
        answer = confirmation(text, case)
        expected = self.situation.offered or (case is not None and case.asking == "confirm")
        if answer and expected and not isinstance(answer, Hold):
            return answer
        return repair(text, self.situation) or courtesy(text) or answer

    def _instead(self, rest: str, turned_down: frozenset[str]) -> list[Command]:
        """ "I don't want a refund" drops one that is open, and the rest may ask for something else."""
        cases = open_cases(self.situation)
        case = case_doing(turned_down, cases)
        if case and not _says_nothing(rest) and (gives := values_for(rest, case)):
            return [*gives]  # "don't refund the mug, only the lamp"
        dropped: list[Command] = [Cancel(flow=case.flow.name)] if case else []
        wanted = [] if _says_nothing(rest) else self._requests(" ".join(rest.split()))
        refused = {flow.name for flow in self.situation.flows if flow.acts and actions_of(flow) & turned_down}
        if not wanted or isinstance(wanted[0], Unclear | Smalltalk) or _started(wanted) & refused:
            return dropped or [Unclear() if cases else Cancel()]
        return dropped + wanted

    def _reply(self, text: str, case: OpenCase) -> list[Command]:
        gives = values_for(text, case)
        if gives and not self._digresses(text, case):
            return [*gives]
        commands = self._requests(text)
        if case.asking == "confirm":
            if _started(commands) - {case.flow.name} and _replaces(text):
                return [Deny(), *commands]
            if isinstance(commands[0], Unclear | Smalltalk):
                first = next((text[start:end] for start, end in clauses(text)), "")
                return [Hold()] if hesitates(text) or yes_or_no(first.rstrip("?？")) else commands
        return commands

    def _digresses(self, text: str, case: OpenCase) -> bool:
        """The message could be taken for the case's, but asks for something else."""
        if not any(asks_for_something(text[start:end]) for start, end in clauses(text)[:8]):
            return False
        if corrects(text) and actions_in(text) <= actions_of(case.flow) and not is_question(text):
            return False
        commands = self._requests(text)
        if started := _started(commands):
            return started != {case.flow.name}
        asked = case.flow.value(case.asking)
        free = asked is not None and takes_any_words(asked)
        if isinstance(commands[0], Unclear | Smalltalk) or isinstance(commands[0], Give):
            return free and is_question(text) and not case.flow.follow_ups and not self._explains(text, case)
        return not isinstance(commands[0], Ask) or (is_question(text) and not self._explains(text, case))

    def _requests(self, text: str) -> list[Command]:
        return bare_values(text, self.situation) or requests(text, self.situation, self._classify)

    def _classify(self, text: str) -> Verdict:
        if text not in self.verdicts:
            self.verdicts[text] = self.classifier.classify(text)
        return self.verdicts[text]


def _says_nothing(rest: str) -> bool:
    return not _LEFT_OVER.sub("", plain(rest))


def _started(commands: list[Command]) -> set[str]:
    return {command.flow for command in commands if isinstance(command, Start)}


def _replaces(text: str) -> bool:
    return bool(
        pattern(r"^no\b|\binstead\b|\brather\b|^不[,了用]|还是").search(fold(text))
    ) and not is_question(text)
