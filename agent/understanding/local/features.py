"""What the ranker is shown of a reading. It has weights for each kind of reading, and none for any flow."""

import math
import re
from collections.abc import Mapping
from itertools import groupby
from pathlib import Path

from agent.focus import Focus
from agent.understanding.choices.descriptions import terms_in
from agent.understanding.commands import Give
from agent.understanding.features import normalise
from agent.understanding.local.candidate import Candidate
from agent.understanding.local.case_readers import other_subject, takes_any_words
from agent.understanding.local.spans import Span
from agent.understanding.patterns import HAN, fold
from agent.understanding.ranker import Features, with_pairs, words_of
from agent.understanding.situation import Situation

WEIGHTS = Path(__file__).with_name("weights.json")
SLIGHT = 0.01  # no chance counts as less than this
MAX_WORDS = 80
WORDS_SHARE = 2.0  # the length of the vector of a message's words, beside cues of 1 each

_HAN = re.compile(f"[{HAN}]")


def context_of(span: Span, situation: Situation) -> Features:
    """What holds for every reading: what was just asked, the cues, what of the focus is named, the words."""
    words = _masked(span.text, situation.focus)
    named = [f"names {name}" for name in situation.focus if f"<{name}>" in words]
    latest = [f"latest is {name}" for name in list(situation.focus)[-1:]]
    elsewhere = ["other subject"] if situation.case and other_subject(span.text, situation.case) else []
    terms = with_pairs(["^", *words[:MAX_WORDS], "$"]) - {"^", "$"}
    said = dict.fromkeys((f"“{term}”" for term in terms), WORDS_SHARE / math.sqrt(len(terms)))
    return dict.fromkeys([f"asked {_asked(situation)}", *span.cues, *named, *latest, *elsewhere], 1.0) | said


def _masked(text: str, focus: Focus) -> list[str]:
    """Its words, with a topic's name in place of any for that topic: what is learnt then fits any shop."""
    topics = {
        term: f"<{name}>"
        for name, topic in focus.items()
        for term in terms_in(" , ".join(topic["words"]))
        if term != "not" and not term.isdigit()
    }
    words = words_of(normalise(text))
    masked = [next((topics[term] for term in terms_in(word) if term in topics), word) for word in words]
    for at in range(len(words) - 1):
        pair = words[at] + words[at + 1]
        if _HAN.match(pair) and (topic := next(filter(None, map(topics.get, terms_in(pair))), None)):
            masked[at : at + 2] = [topic, topic]
    return [word for word, _ in groupby(masked)]


def _asked(situation: Situation) -> str:
    case = situation.case
    if case is None or case.finished or situation.left:
        return "nothing"
    if case.asking is None:
        return "to wait"
    value = case.flow.value(case.asking)
    if value is None:
        return "to confirm"
    return (
        "for words" if takes_any_words(value) else "to choose" if case.asking in case.options else "a value"
    )


def features_of(candidate: Candidate, span: Span, context: Mapping[str, float]) -> Features:
    parts, both = span.parts or [span], [*candidate.labels, *candidate.near]
    lengths = [len(part.text) for part in parts]
    measures = {
        "whole": _odds(span.chance(candidate.labels)),
        "best part": _odds(max(part.chance(candidate.labels) for part in parts)),
        "or near": _odds(span.chance(set(both))),
        "explained": sum(n * p.chance(candidate.labels) for n, p in zip(lengths, parts, strict=True))
        / sum(lengths),
        "values left out": _left_out(candidate, span),
    }
    own = {"": 1.0, **measures, **context, **candidate.evidence}
    return measures | {f"{candidate.kind}: {name}".rstrip(): float(x) for name, x in own.items() if x}


def _left_out(candidate: Candidate, span: Span) -> int:
    """How many of the message's order numbers and emails this reading has no use for."""
    given = [command.text for command in candidate.commands if isinstance(command, Give)]
    # The whole message is given to a choice too, and that is no use of a number in it.
    used = (
        given if candidate.kind.startswith(("answer", "correct")) else [t for t in given if t in span.values]
    )
    return sum(not any(fold(value) in fold(text) for text in used) for value in span.values)


def _odds(chance: float) -> float:
    """From 0 for no chance to 1 for certainty, on a scale of logarithms."""
    return 1 - math.log(min(chance + SLIGHT, 1)) / math.log(SLIGHT)
