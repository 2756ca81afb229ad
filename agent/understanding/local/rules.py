"""What is read by rule and not ranked: a button, a plain yes or no, a bare value, another language."""

from typing import TYPE_CHECKING

from agent.understanding.commands import (
    PERSON,
    Cancel,
    Command,
    Foreign,
    Give,
    Hold,
    Human,
    Smalltalk,
    Start,
    Unclear,
)
from agent.understanding.language import is_foreign, language_asked_for
from agent.understanding.local.case_readers import (
    exact_values,
    holds_only,
    takes_any_words,
    takes_the_message,
)
from agent.understanding.local.confirmation import plain_answer
from agent.understanding.local.cues import actions_of
from agent.understanding.local.request_readers import unclear
from agent.understanding.local.spans import Span
from agent.understanding.patterns import pattern, plain
from agent.understanding.situation import OpenCase, Situation

if TYPE_CHECKING:
    from agent.flows.value import Value

SURELY = 0.6
_TIMES = pattern(r"^\d+ × ")


def by_rule(span: Span, situation: Situation) -> list[Command]:
    text, case = span.text, situation.case
    if not plain(text):
        return [Unclear()]
    if language_asked_for(text):
        return [Smalltalk(kind="greeting")]  # in that language
    asked = case.flow.value(case.asking) if case else None
    # Asked for a sum, "none" is no refusal. Asked why, "I don't know" is the answer.
    is_a_value = bool(case and asked and asked.resolve(text, case.state, asked=True) is not None)
    if commands := _button(text, situation, could_answer=is_a_value and not (asked and asked.read)):
        return commands
    if (situation.offered or not is_a_value) and (commands := _yes_or_no(span, situation)):
        return commands
    if case and asked and not takes_any_words(asked):
        gives = exact_values(text, case.flow)
        if [give.name for give in gives] == [asked.name] and holds_only(gives, text):
            return [*gives]
    if case and asked and (commands := _in_a_word(span, case, asked, situation)):
        return commands
    if span.is_a_value and not (case and (case.asking or takes_the_message(case.flow))):
        again = exact_values(text, case.flow) if case and case.finished and case.flow.follow_ups else []
        return [*(again or unclear(span, situation).commands)]  # look that up too, or offer what can be done
    if is_foreign(text) and not (is_a_value or situation.is_catalogued):
        if span.chance(["danger"]) > SURELY:
            return [Human(why="danger")]
        wants = ["human", *["agreement", "thanks"] * situation.offered]
        return [Human() if span.chance(wants) > SURELY / (1 + situation.offered) else Foreign()]
    return []


def _in_a_word(span: Span, case: OpenCase, asked: "Value", situation: Situation) -> list[Command]:
    """Too short to be a new request: "chipped" is the reason, however like "shipped" it looks."""
    words = plain(span.text)
    if not (words.isalpha() and (words.isascii() or len(words) <= 3)) or "question" in span.cues:
        return []
    if takes_any_words(asked):
        is_like_a_request = span.chance(flow.name for flow in situation.flows) > SURELY
        is_it = is_like_a_request and not (span.actions or asked.options or takes_the_message(case.flow))
    else:
        is_it = isinstance(asked.resolve(span.text, case.state, asked=True), bool)
    return [Give(name=asked.name, text=span.text)] if is_it else []


def _button(text: str, situation: Situation, *, could_answer: bool) -> list[Command]:
    words, case = plain(text), situation.case
    if case and case.asking:
        labels = [label for option in case.options.get(case.asking, ()) for label in option["label"].values()]
        if _TIMES.sub("", text.partition(";")[0].strip()) in labels:
            return [Give(name=case.asking, text=text)]
        if words in ("cancel", "取消") and not situation.left:
            # When the case is itself a cancellation, the bare word could mean go on or stop.
            return [Hold() if case.asking == "confirm" and "cancel" in actions_of(case.flow) else Cancel()]
    if words in (plain(PERSON.en), plain(PERSON.zh)):
        return [Human()]
    for flow in () if could_answer else situation.flows:
        buttons = filter(None, [flow.request(), flow.title(), flow.offer(situation.focus)])
        if any(words in (plain(button["en"]), plain(button["zh"])) for button in buttons):
            return [Start(flow=flow.name), *exact_values(text, flow)]
    return []


def _yes_or_no(span: Span, situation: Situation) -> list[Command]:
    case = situation.case
    confirming = case if case and case.asking == "confirm" and not situation.offered else None
    answer = plain_answer(span.text, confirming)
    if isinstance(answer, Hold):
        return [answer] if confirming and "wrong" not in span.cues else []  # "wrong address" says more
    if answer and not (confirming or situation.offered):
        says_more = ["thanks", "goodbye", "about_it", *["reason"] * bool(case and case.finished)]
        return [] if span.chance(says_more) > SURELY else [answer]
    return [answer] if answer else []
