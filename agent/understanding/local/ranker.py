"""The model that chooses among candidates: a weighted sum of evidence. `bench.dialogues` learns it."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from agent.understanding.choices.descriptions import mentions
from agent.understanding.commands import Give
from agent.understanding.local.candidate import Candidate
from agent.understanding.local.case_readers import takes_any_words
from agent.understanding.local.spans import Span
from agent.understanding.patterns import fold
from agent.understanding.situation import Situation
from agent.wording import verbatim

WEIGHTS = Path(__file__).with_name("weights.json")
SLIGHT = 0.01  # no chance counts as less than this

Features = dict[str, float]


@dataclass(frozen=True)
class Ranker:
    weights: Mapping[str, float]

    @classmethod
    @cache
    def shipped(cls) -> "Ranker":
        return cls(json.loads(WEIGHTS.read_text()))

    def chances(self, candidates: Sequence[Features]) -> list[float]:
        scores = [sum(self.weights.get(name, 0) * x for name, x in one.items()) for one in candidates]
        odds = [math.exp(score - max(scores)) for score in scores]
        return [each / sum(odds) for each in odds]


def context_of(span: Span, situation: Situation) -> list[str]:
    """What holds for every reading: what was just asked, the cues, and what of the focus is named."""
    named = [
        f"names {name}"
        for name, topic in situation.focus.items()
        if mentions(span.text, [{"id": "", "label": verbatim(""), "words": topic["words"]}])
    ]
    latest = [f"latest is {name}" for name in list(situation.focus)[-1:]]
    return [f"asked {_asked(situation)}", *span.cues, *named, *latest]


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


def features_of(candidate: Candidate, span: Span, context: Sequence[str]) -> Features:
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
    own = {"": 1.0, **measures, **dict.fromkeys(context, 1.0), **candidate.evidence}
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
