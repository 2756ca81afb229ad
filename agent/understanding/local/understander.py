"""From a message to commands: what must be exact is read by rule, and the rest is proposed and ranked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from agent.understanding.classifier import Chances, Classifier
from agent.understanding.commands import (
    MAX_COMMANDS,
    Command,
    Give,
    Remember,
    Smalltalk,
    Start,
    Unclear,
    Understanding,
)
from agent.understanding.local import case_readers, request_readers
from agent.understanding.local.candidate import REQUESTS, Candidate
from agent.understanding.local.case_readers import takes_any_words
from agent.understanding.local.compounds import in_parts
from agent.understanding.local.confirmation import agreements, yes_and_next
from agent.understanding.local.features import WEIGHTS, context_of, features_of
from agent.understanding.local.memory import memories
from agent.understanding.local.rules import by_rule
from agent.understanding.local.spans import Span
from agent.understanding.patterns import plain
from agent.understanding.ranker import Features, Ranker
from agent.understanding.situation import Situation

TOO_CLOSE = 0.4  # when the best two requests have less chance than this, they are offered as guesses
IN_THE_RUNNING = 0.2
SURE_OF_A_YES = 0.75


@dataclass(frozen=True)
class LocalUnderstander:
    classifier: Classifier
    ranker: Ranker = field(default_factory=lambda: Ranker.load(WEIGHTS))

    def understand(self, text: str, situation: Situation) -> Understanding:
        understanding = Reading(self.classifier.remembering(), self.ranker, situation).of(text.strip())
        return replace(understanding, commands=understanding.commands[:MAX_COMMANDS])


@dataclass(frozen=True)
class Reading:
    classify: Callable[[str], Chances]
    ranker: Ranker
    situation: Situation
    _proposed: dict[Span, list[tuple[Candidate, Features]]] = field(default_factory=dict)

    def of(self, text: str) -> Understanding:
        span = Span(text, self.classify)
        if commands := by_rule(span, self.situation) or yes_and_next(span, self.situation, self._afresh):
            return Understanding(commands)
        remembered, rest = memories(text, self.situation.topics)
        if not remembered or self._is_the_answer(text, remembered):
            return self.best(span)
        more = self.best(Span(rest, self.classify)) if plain(rest) else Understanding([])
        wanted = [command for command in more.commands if not isinstance(command, Unclear | Smalltalk)]
        if any(isinstance(command, Start) for command in wanted):
            # What was remembered may matter to the request too: "I like hiking, which shoes?".
            wanted = [
                Give(name=c.name, text=text) if isinstance(c, Give) and c.text == rest else c for c in wanted
            ]
        return replace(more, commands=[*remembered, *wanted])

    def _afresh(self, text: str) -> Sequence[Command]:
        """As if no question were open."""
        idle = replace(self.situation, case=None)
        return Reading(self.classify, self.ranker, idle).best(Span(text, self.classify)).commands

    def best(self, span: Span) -> Understanding:
        ranked = self._in_order(self.candidates(span))
        best, chance = ranked[0]
        if best.kind in REQUESTS and sum(p for one, p in ranked[:2] if one.kind in REQUESTS) < TOO_CLOSE:
            best = request_readers.unclear(span, self.situation)
        if best.kind in ("courtesy", "unclear"):  # neither is a reason to lose an answer
            best = next(
                (one for one, p in ranked if one.kind == "answer exactly" and p > IN_THE_RUNNING), best
            )
        if best.kind == "agree" and sum(p for one, p in ranked if one.kind == "agree") < SURE_OF_A_YES:
            best = next(one for one, _ in ranked if one.kind != "agree")
        return Understanding(list(best.commands), chance)

    def candidates(self, span: Span) -> list[tuple[Candidate, Features]]:
        several = [
            *in_parts(span, self.situation, self._ranked),
            *agreements(span, self.situation, lambda rest: self._ranked(rest)[0][0]),
        ]
        context = context_of(span, self.situation)
        return self.proposed(span) + [(one, features_of(one, span, context)) for one in several]

    def _ranked(self, span: Span) -> list[tuple[Candidate, float]]:
        return self._in_order(self.proposed(span))

    def _in_order(self, candidates: list[tuple[Candidate, Features]]) -> list[tuple[Candidate, float]]:
        chances = self.ranker.chances([features for _, features in candidates])
        return sorted(zip((one for one, _ in candidates), chances, strict=True), key=lambda pair: -pair[1])

    def proposed(self, span: Span) -> list[tuple[Candidate, Features]]:
        if span not in self._proposed:
            self._proposed[span] = self._propose(span)
        return self._proposed[span]

    def _propose(self, span: Span) -> list[tuple[Candidate, Features]]:
        situation, case = self.situation, self.situation.case
        readers = (case_readers.answers, case_readers.corrections, case_readers.case_talk)
        candidates = [
            *(one for reader in readers if case for one in reader(span, case, situation)),
            *request_readers.starts(span, situation),
            *request_readers.questions(span, situation),
            *request_readers.others(span, situation),
        ]
        context = context_of(span, situation)
        return [(one, features_of(one, span, context)) for one in candidates]

    def _is_the_answer(self, text: str, remembered: Sequence[Command]) -> bool:
        """Asked which colour, "I prefer blue" is no news about the customer."""
        case = self.situation.case
        asked = case.flow.value(case.asking) if case else None
        topics = {command.topic if isinstance(command, Remember) else None for command in remembered}
        if case is None or None in topics or "name" in topics:
            return None not in topics and bool(asked and "name" in asked.name)
        if asked and takes_any_words(asked):
            return (
                case.flow.follow_ups
                or "prefer" in text
                or any("size" in str(t) or t == "dislikes" for t in topics)
            )
        return bool(asked and asked.resolve(text, case.state, asked=True)) or case_readers.changes_anything(
            text, case
        )
