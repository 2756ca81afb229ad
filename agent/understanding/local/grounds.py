"""When a flow is worth proposing at all. People ramble, and some clause resembles nearly any request."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from agent.understanding.classifier import UNKNOWN
from agent.understanding.local.case_readers import takes_any_words, takes_the_message
from agent.understanding.local.cues import actions_of
from agent.understanding.local.spans import Span
from agent.understanding.situation import OpenCase, Situation

if TYPE_CHECKING:
    from agent.flows.flow import Flow

SLIGHT = 0.15
LIKELY = 0.3
PLAIN = 0.8
ODDS = 8  # how many times likelier a request must be than having nothing to do with the shop
ODDS_OF_ADVICE = 19  # a question about anything at all can pass for one about goods


def has_grounds(
    span: Span, flow: "Flow", situation: Situation, evidence: Mapping[str, bool], labels: Sequence[str]
) -> bool:
    case = situation.case
    if takes_the_message(flow) and not _may_be_shopping(span, flow, situation):
        return False
    if case and case.asking and not situation.left and not takes_the_message(case.flow):
        return is_twin(flow, case.flow) or _interrupts(span, flow, case, evidence)
    if case or situation.focus or evidence["gives a value"] or evidence.get("recognised"):
        return True
    # Out of the blue, a message may be about anything.
    if any(part.actions & actions_of(flow) and part.chance([flow.name]) > PLAIN for part in span.parts):
        return True
    odds = ODDS_OF_ADVICE if takes_the_message(flow) else ODDS
    return span.chance([UNKNOWN]) < 0.5 and any(
        part.chance(set(labels) - {"fragment"}) > max(LIKELY, odds * part.chance([UNKNOWN]))
        for part in (span, *span.parts)
    )


def is_twin(flow: "Flow", other: "Flow") -> bool:
    """Like an exchange and a change of items: they take the same values, and pass requests to each other."""
    return flow.name == other.name or (flow.acts and other.acts and [*flow.values] == [*other.values])


def _interrupts(span: Span, flow: "Flow", case: OpenCase, evidence: Mapping[str, bool]) -> bool:
    """While a question is open, words are about it unless they show otherwise."""
    if (
        evidence["other subject"]
        or "another" in span.cues
        or span.actions & actions_of(flow) - actions_of(case.flow)
    ):
        return True
    asked = case.flow.value(case.asking)
    if asked and takes_any_words(asked) and flow.acts:
        return False  # "no sound on the left" is the reason that was asked for
    is_under_way = case.flow.acts and len(case.known) > 2
    chance = span.chance([flow.name, *["about_it"] * takes_the_message(flow)])
    return not is_under_way or chance > PLAIN or (chance > LIKELY and "question" in span.cues)


def _may_be_shopping(span: Span, flow: "Flow", situation: Situation) -> bool:
    """Whoever tells of what they bought is not shopping, though they name goods and colours."""
    others = [other.name for other in situation.flows if other.acts]
    is_owned = "bought" in span.cues and any(part.chance(others) > SLIGHT for part in (span, *span.parts))
    is_owned |= "elsewhere" in span.cues
    return not is_owned or span.chance([flow.name]) > PLAIN
