"""Readings of a message that need no open case: a request, a question for the articles, a courtesy."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, get_args

from agent.focus import SUBJECT
from agent.understanding.classifier import UNKNOWN
from agent.understanding.commands import (
    Ask,
    Cancel,
    Command,
    Confirm,
    Give,
    Help,
    Human,
    Smalltalk,
    Start,
    Term,
    Unclear,
)
from agent.understanding.local.candidate import Candidate
from agent.understanding.local.case_readers import (
    MAX_LISTED,
    exact_values,
    other_subject,
    spotted,
    takes_any_words,
    takes_the_message,
)
from agent.understanding.local.cues import actions_of
from agent.understanding.local.grounds import has_grounds, is_twin
from agent.understanding.local.spans import Span
from agent.understanding.patterns import PUNCTUATION, fold, pattern
from agent.understanding.situation import Situation
from agent.understanding.values import spot_orders

if TYPE_CHECKING:
    from agent.flows.flow import Flow

PLAUSIBLE = 0.015  # the chance that a flow needs to be proposed
WORTH_A_GUESS = 0.1
SURE = 0.95  # above this the shop's data is not asked
MAX_GUESSES = 3

PEOPLE = {"human": Human(), "danger": Human(why="danger"), "dispute": Human(why="dispute")}
COURTESIES: dict[str, Literal["greeting", "thanks", "goodbye", "about", "other"]] = {
    "greeting": "greeting",
    "thanks": "thanks",
    "goodbye": "goodbye",
    "about_me": "about",
    "smalltalk": "other",
}
_LISTED = pattern(r"(?:,|\band\b|&|和|跟|与|、|还有) ?(?:order |订单)?#?$")


def starts(span: Span, situation: Situation) -> Iterator[Candidate]:
    case = situation.case
    asking = case if case and case.asking and not situation.left else None
    for flow in situation.flows:
        is_free = takes_the_message(flow)
        in_focus = any(topic in situation.focus for topic in flow.takes)
        labels = (flow.name, "about_it") if is_free else (flow.name,)
        chance = max(part.chance(labels) for part in (span, *span.parts))
        if is_free and span.is_a_value and not (asking and takes_the_message(asking.flow)):
            continue
        near = ["amount", "fragment"] if is_free else []
        near += [other.name for other in situation.flows if other is not flow and _are_akin(flow, other)]
        near += ["reason", "correction", "fragment"] if flow.acts and in_focus and not asking else []
        if chance < PLAUSIBLE and not (is_free and span.chance(near) > 0.5):
            continue
        evidence = {
            "names its action": bool(span.actions & actions_of(flow)),
            "names another action": bool(span.actions - actions_of(flow)),
            "gives a value": bool(exact_values(span.text, flow)),
            "other subject": bool(case and other_subject(span.text, case)),
            "in focus": in_focus,
        }
        if flow.recognises and span.values and chance < WORTH_A_GUESS:  # "my email is …" needs no search
            evidence["not recognised"] = True
        elif chance < SURE and (recognised := situation.recognised(flow, span.text)) is not None:
            evidence["recognised" if recognised else "not recognised"] = True
        if not has_grounds(span, flow, situation, evidence, [*labels, *near]):
            continue
        commands = _request(span, flow)
        kind = "advice" if is_free else "action" if flow.acts else "look-up"
        if asking and is_twin(flow, asking.flow):
            kind, commands = "restate", _request(span, asking.flow)
        elif (
            asking
            and flow.acts
            and asking.flow.acts
            and not evidence["other subject"]
            and span.may_mean(flow.name)
        ):
            dropped = Cancel(flow=asking.flow.name)
            yield Candidate("replace", [dropped, *commands], labels, near, evidence, flow.name)
        yield Candidate(kind, commands, labels, near, evidence, flow.name)


def _are_akin(flow: "Flow", other: "Flow") -> bool:
    """Both are about the same thing, so either can pass the request to the other."""
    return bool(flow.values) and flow.values[:1] == other.values[:1]


def _request(span: Span, flow: "Flow") -> list[Command]:
    text = span.text.strip()
    start = Start(flow=flow.name, words=text if span.gist else "", another="another" in span.cues)
    # There are no options yet, so the flow gets the whole request to choose by when it has them.
    later = [Give(name=value.name, text=text) for value in flow.values if value.options and not value.spot]
    gives = spotted(text, flow)
    gives += _reason_in(span, flow, gives) + later
    listed = _listed(text)
    subject = next((give for give in gives if give.text in listed), None)
    if subject is None:
        return [start, *gives]
    others = [give for give in gives if give is not subject]
    commands: list[Command] = []
    for number in listed:
        commands += [start, Give(name=subject.name, text=number), *others]
    return commands


def _reason_in(span: Span, flow: "Flow", gives: list[Give]) -> list[Give]:
    """The clause that says why, for a flow that would ask and has not spotted it."""
    given = {give.name for give in gives}
    for value in flow.values:
        if value.spot and takes_any_words(value) and not value.choose and value.name not in given:
            telling = (part for part in span.parts if part.chance(["reason", "order_problem"]) > 0.6)
            words = [part.text.strip(PUNCTUATION) for part in telling if not part.values]
            return [Give(name=value.name, text=text) for text in words[:1]]
    return []


def _listed(text: str) -> list[str]:
    """The numbers of "cancel 1042 and 1043". Nothing if they are only mentioned apart."""
    folded = fold(text)
    numbers = sorted(spot_orders(text)[:MAX_LISTED], key=lambda number: folded.find(fold(number)))
    joined = [_LISTED.search(folded[: folded.find(fold(number))]) for number in numbers[1:]]
    return numbers if joined and all(joined) else []


def questions(span: Span, situation: Situation) -> Iterator[Candidate]:
    text, terms = span.text.strip(), get_args(Term)
    is_asking = situation.case is not None and situation.case.asking is not None
    if not is_asking or "question" in span.cues or span.may_mean("knowledge"):
        yield Candidate("ask", [Ask(question=text)], ("knowledge",), ("follow_on", "why", *terms))
    if SUBJECT in situation.focus:
        near = ("about_it", "knowledge", "fragment", "why")
        yield Candidate("ask on", [Ask(question=text, follows=True)], ("follow_on", *terms), near)


def others(span: Span, situation: Situation) -> Iterator[Candidate]:
    for label, call in PEOPLE.items():
        if span.may_mean(label):
            yield Candidate("person" if call.why == "asked" else "alarm", [call], (label,), about=label)
    yield Candidate("help", [Help()], ("trouble",), ("reason", "progress", "why", "lack"))
    label = max(COURTESIES, key=lambda label: span.chance([label]))
    courtesy = Smalltalk(kind=COURTESIES[label])
    yield Candidate("courtesy", [courtesy], tuple(COURTESIES), ("agreement", "hold"))
    if situation.offered:
        yield Candidate("accept", [Confirm()], ("agreement",))
    if not any(case and not case.finished for case in (situation.case, *situation.others)):
        yield Candidate("drop", [Cancel()], ("drop",))
    yield unclear(span, situation)


def unclear(span: Span, situation: Situation) -> Candidate:
    """Whichever guess the customer takes up, they need not repeat the values that they gave."""
    flows = sorted(situation.flows, key=lambda flow: -span.chance([flow.name]))
    likely = [flow for flow in flows if span.chance([flow.name]) >= WORTH_A_GUESS]
    is_idle = situation.case is None or situation.case.finished
    gives = next(filter(None, (exact_values(span.text, flow) for flow in flows)), []) if is_idle else []
    if gives and not likely:  # one flow for each thing that can be done with such a value, look-ups first
        takers = {actions_of(flow): flow for flow in reversed(situation.flows) if flow.value(gives[0].name)}
        likely = sorted((flow for flow in situation.flows if flow in takers.values()), key=lambda f: f.acts)
    guesses = [flow.name for flow in likely][:MAX_GUESSES] if span.chance([UNKNOWN]) < 0.6 else []
    guesses += ["human"] * (span.chance(["human"]) >= WORTH_A_GUESS)
    kept = gives if situation.case is None else []  # a finished case would take them for a follow-up
    evidence = {
        "unfamiliar": max(0.0, 1 - 2 * span.chances.familiarity),
        "torn": 1 - max(span.chances.of.values()),
    }
    near = ("fragment", "correction", "agreement", "back")
    return Candidate("unclear", [*kept, Unclear(guesses=guesses)], (UNKNOWN,), near, evidence)
