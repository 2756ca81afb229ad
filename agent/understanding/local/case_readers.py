"""Readings of a message that speak to the case in hand: an answer, a correction, talk about the case."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any, get_args

from agent.understanding.commands import (
    Ask,
    Back,
    Cancel,
    Command,
    Deny,
    Give,
    Hold,
    Progress,
    Start,
    Term,
    Why,
)
from agent.understanding.local.candidate import Candidate
from agent.understanding.local.cues import actions_of, cues_in
from agent.understanding.local.spans import Span
from agent.understanding.patterns import PUNCTUATION, fold, pattern
from agent.understanding.situation import OpenCase, Situation
from agent.understanding.values import spot_orders

if TYPE_CHECKING:
    from agent.flows.flow import Flow
    from agent.flows.value import Value

VALUES = ("fragment", "correction")
MAX_LISTED = 4
FOR_THE_ARTICLES = 0.95  # the chance above which a question is not about the case in hand
_ONE_OF_THEM = pattern(r"\b(?:or|either|maybe|no|not|sorry|oops|meant?|wrong)\b|或|还是|不是|不对|错")
_ANY_WORDS = "some ordinary words"
_AROUND_A_VALUE = pattern(
    r"\b(?:my|the|it'?s|it|is|and|order|number|no|id|e-?mail|address|here|hi|hello|about|for|please|thanks"
    r"|ok|sure|yes|code)\b",
    r"我的?|订单号?|单号|邮箱|你好|验证码|[是和的]|[\W_](?<![\u3400-\u9fff])",
)


@lru_cache(256)
def takes_any_words(value: "Value") -> bool:
    """Like a reason, and unlike an email."""
    return value.read is not None and value.read(_ANY_WORDS) is not None


@lru_cache(64)
def takes_the_message(flow: "Flow") -> bool:
    """Like the adviser, which reads a whole message itself."""
    return any(value.spot and value.spot(_ANY_WORDS) for value in flow.values)


@lru_cache(256)
def _spot(spot: Callable[[str], str | None], text: str) -> str | None:
    """Most flows look for the same values in the same message."""
    return spot(text)


def spotted(text: str, flow: "Flow", *, exact: bool = False) -> list[Give]:
    values = [value for value in flow.values if not (exact and takes_any_words(value))]
    found = ((value.name, _spot(value.spot, text.strip())) for value in values if value.spot)
    return [Give(name=name, text=words) for name, words in found if words]


def exact_values(text: str, flow: "Flow") -> list[Give]:
    return spotted(text, flow, exact=True)


def holds_only(gives: list[Give], text: str) -> bool:
    """The message says nothing but these values."""
    rest = fold(text)
    for give in gives:
        rest = rest.replace(fold(give.text), " ")
    return bool(gives) and not _AROUND_A_VALUE.sub("", rest)


def other_subject(text: str, case: OpenCase) -> bool:
    """It names another order, or whatever the case is about, than the case's own."""
    subject = case.flow.values[0].name if case.flow.values else ""
    named = [give.text for give in exact_values(text, case.flow) if give.name == subject]
    is_another = (
        fold(named[0]) != fold(str(case.known.get(subject))) if named else "elsewhere" in cues_in(text)
    )
    return subject in case.known and is_another


def answers(span: Span, case: OpenCase, situation: Situation) -> Iterator[Candidate]:
    text, asked = span.text.strip(), case.flow.value(case.asking)
    # "Refund 1042" is a request of its own, though a look-up has just asked for that number.
    wants_more = (
        span.actions - actions_of(case.flow) and not case.flow.acts and not takes_the_message(case.flow)
    )
    if asked is None or (wants_more and span.values):
        return
    new = [give for give in spotted(text, case.flow) if give.name not in {*case.known, asked.name}]
    near = [flow.name for flow in situation.flows if flow.acts and flow is not case.flow]
    value = asked.resolve(text, case.state, asked=True)
    for part in span.parts if value is None and asked.options else ():  # the rest may be courtesy
        if (value := asked.resolve(part.text.strip(PUNCTUATION), case.state, asked=True)) is not None:
            text = part.text.strip(PUNCTUATION)
            break
    if value is None:
        if exact := [give for give in new if give in exact_values(text, case.flow)]:
            alone = {"bare": holds_only(exact, text)}
            yield Candidate("other value", new, (*VALUES, "lack", case.flow.name), near, alone)
        if not takes_any_words(asked):
            described = ["fragment"] if asked.lacking and not any(map(str.isdigit, text)) else []
            yield Candidate("lack", [Deny()], ("lack",), described)
        return

    is_keyword = isinstance(value, str) and value.isalpha() and fold(value) not in fold(text)
    if is_keyword and not (asked.options or asked.choose):
        # The value's own reader knows these words, as a code's does "it never came".
        yield Candidate("answer exactly", [Give(name=asked.name, text=text)], tuple(span.chances.of))
        return
    is_exact = isinstance(value, str) and not takes_any_words(asked) and fold(value) in fold(text)
    answer = Give(
        name=asked.name, text=value if is_exact and asked.read and asked.read(text) == value else text
    )
    if not takes_any_words(asked):
        # A code looks like an order number, and so does the number in an address.
        new = [g for g in new if fold(g.text) not in fold(str(value)) and not _reads_as(g, asked, value)]
    bare = holds_only([*new, answer], text) and is_exact
    later = [] if bare else _too_early(text, case)
    order = [one.name for one in case.flow.values]
    gives = sorted([answer, *new, *later], key=lambda give: order.index(give.name))
    commands = [*gives, *_for_the_others(span, case, situation)]
    evidence = {"other subject": other_subject(text, case), "spotted": bool(asked.spot and asked.spot(text))}
    if takes_the_message(case.flow):
        labels = [*VALUES, case.flow.name, "about_it", "amount", "lack"]
        yield Candidate("answer freely", gives, labels, ("unknown", "smalltalk", "hold"), evidence)
    elif takes_any_words(asked):
        labels = ["reason", "lack", "order_problem", case.flow.name]
        yield Candidate("answer in words", gives, labels, (*near, *VALUES, "unknown", "smalltalk"), evidence)
    else:
        kind = "answer exactly" if is_exact or not asked.options else "answer by choice"
        yield Candidate(kind, commands, (*VALUES, case.flow.name), near, evidence | {"bare": bare})


def _for_the_others(span: Span, case: OpenCase, situation: Situation) -> list[Command]:
    """Asked for one order and given two, it is the same request for each."""
    is_asked = case.flow.acts and case.asking == case.flow.values[0].name
    if not is_asked or _ONE_OF_THEM.search(fold(span.text)) or any(one.asking for one in situation.others):
        return []
    numbers = spot_orders(span.text)[1:MAX_LISTED]
    return [command for number in numbers for command in _again(case, number, case.state.get("request", ""))]


def _too_early(text: str, case: OpenCase) -> list[Give]:
    """As in "1042, but only the mug": there are no options yet, so the words wait for them."""
    unasked = [
        v for v in case.flow.values if v.options and not v.spot and v.name not in (*case.known, case.asking)
    ]
    waiting = [v for v in unasked if not v.read and v.name not in case.options]
    chosen = [v for v in unasked if v.read and _choice(text, v, case) is not None]
    return [Give(name=value.name, text=text) for value in (*waiting, *chosen)]


def _choice(text: str, value: "Value", case: OpenCase) -> Any:
    """What the words choose. That a value would also take any words is no choice."""
    if value.choose:
        return value.choose(text, {**case.state, "asked": True})
    return value.resolve(text, case.state, asked=True) if value.options else None


def _reads_as(give: Give, asked: "Value", value: Any) -> bool:
    return bool(asked.read) and asked.read(give.text) == value  # type: ignore[misc]


def _has(case: OpenCase, value: "Value") -> bool:
    """A flow may take a choice in, and keep no value under its name."""
    is_past = value.name in case.state or case.asking in ("confirm", None)
    return value.name in case.known or (value.choose is not None and is_past)


def mentioned(text: str, case: OpenCase) -> Iterator[tuple["Value", Give, bool]]:
    """The values that the case already has and the words give again, and whether each then differs."""
    spots = {give.name: give for give in spotted(text, case.flow)}
    for value in reversed(case.flow.values):
        if value.name == case.asking or not _has(case, value):
            continue
        is_choice = not case.finished and value is not case.flow.values[0]
        give, new = Give(name=value.name, text=text), _choice(text, value, case) if is_choice else None
        if new is None and value.name in spots:
            give = spots[value.name]
            new = value.resolve(give.text, case.state, asked=True)
        if new is not None:
            yield value, give, fold(str(new)) != fold(str(case.known.get(value.name)))


def changes_anything(text: str, case: OpenCase) -> bool:
    return any(differs for _, _, differs in mentioned(text, case))


def corrections(span: Span, case: OpenCase, situation: Situation) -> Iterator[Candidate]:
    text = span.text.strip()
    if takes_the_message(case.flow):
        is_closing = span.parts and span.parts[-1].chance(["thanks", "goodbye"]) > 0.8
        if case.finished and not (is_closing and "question" not in span.cues and "long" in span.cues):
            gives = spotted(text, case.flow)
            yield Candidate(
                "refine", gives, ("about_it", "amount", "reason", *VALUES), (case.flow.name, "follow_on")
            )
        return
    is_elsewhere = other_subject(text, case)
    is_beside = "another" in span.cues and "corrects" not in span.cues
    if is_elsewhere and case.flow.acts and (is_beside or not case.asking):
        near = [case.flow.name, "follow_on", "order_status"]
        evidence = {"names another action": bool(span.actions - actions_of(case.flow))}
        yield Candidate("again", _again(case, text), VALUES, near, evidence)
        if is_beside:
            return  # "and 1043 too" must not take the place of 1042
    if case.finished and not (case.flow.follow_ups or is_elsewhere or "corrects" in span.cues):
        return
    new = [give for give in exact_values(text, case.flow) if give.name not in case.known]
    near = [flow.name for flow in situation.flows if flow.acts and flow is not case.flow]
    # The whole message if it can be read, or else the last clause that can.
    texts = [text, *(part.text.strip(PUNCTUATION) for part in reversed(span.parts))]
    text, found = next(((one, said) for one in texts if (said := list(mentioned(one, case)))), (text, []))
    if is_elsewhere:  # its items are not among this order's
        found = [one for one in found if one[1].text != text or one[0] is case.flow.values[0]]
    # "My income is 5,200" is no new amount to borrow.
    named = [one for one in found if one[2] and any(name in fold(text) for name in one[0].called)]
    for value, give, differs in named if named and not any(one[0].choose for one in found) else found:
        if takes_any_words(value) and not value.choose:
            yield Candidate("correct words", [give], ("reason",), ("correction",), about=value.name)
        elif give.text == text and not holds_only(exact_values(text, case.flow), text):
            labels = (*VALUES, case.flow.name)
            yield Candidate("correct choice", [give], labels, near, {"same": not differs}, value.name)
        elif differs:
            # "It is order 7002, and my email is …" corrects both.
            also = [
                one
                for each, one, is_other in found
                if is_other and each.shared != value.shared and one.text != text
            ]
            gives = [give, *(other for other in (*also, *new) if other.text != give.text)]
            bare, known = holds_only(gives, text), str(case.known.get(value.name))
            # A number alone may be a mistyped code, and must not cost a request its place in the queue.
            is_doubtful = give.text.isdigit() and (len(give.text) != len(known) and case.asking == "code")
            if not (bare and (is_doubtful or not (case.asking or case.finished))):
                # A value that is called by its name is meant, whatever the words around it resemble.
                is_called = bool(named) and value is not case.flow.values[0] and "question" not in span.cues
                says = tuple(span.chances.of) if is_called else VALUES
                if is_elsewhere and not bare and not case.finished:
                    later = [one for one in case.flow.values if one.several]
                    gives += [Give(name=one.name, text=text) for one in later]
                evidence = {"bare": bare, "was declined": case.state.get("outcome") == "declined"}
                yield Candidate("correct value", gives, says, (case.flow.name,), evidence, value.name)


def _again(case: OpenCase, text: str, words: str = "") -> list[Command]:
    """As in "do the same for 1043", which needs neither the reason nor the address again."""
    gives, early = spotted(text, case.flow), case.state.get("early", {})
    told = {value.name for value in case.flow.values[1:] if value.spot} - {give.name for give in gives}
    gives += [
        Give(name=name, text=was) for name, was in case.known.items() if name in told and isinstance(was, str)
    ]
    for value in case.flow.values[1:]:
        if said := (words or text) if value.several else value.choose and early.get(value.name):
            gives.append(Give(name=value.name, text=said))
    return [Start(flow=case.flow.name, words=words, another=True), *gives]


def case_talk(span: Span, case: OpenCase, situation: Situation) -> Iterator[Candidate]:
    """Going back, dropping it, asking why, asking for news, asking about the terms."""
    cases = [one for one in (case, *situation.others) if not one.finished]
    waiting = [one for one in cases if not one.asking]
    if any(one.flow.acts or one.flow.answers for one in (case, *cases)):
        asking = [part for part in span.parts if "question" in part.cues][-1:]
        term = max(get_args(Term), key=lambda term: sum(part.chance([term]) for part in (span, *asking)))
        lookups = [flow.name for flow in situation.flows if not flow.acts and actions_of(flow)]
        near = ("knowledge", "follow_on", *lookups, *get_args(Term))
        evidence = {"other subject": other_subject(span.text, case)}
        if span.chance(["knowledge"]) < FOR_THE_ARTICLES:
            yield Candidate("terms", [Ask(question=span.text.strip(), term=term)], (term,), near, evidence)
    chased = [
        flow.name
        for flow in situation.flows
        for one in waiting
        if not flow.acts and actions_of(flow) & actions_of(one.flow) and not other_subject(span.text, one)
    ]
    chased += ["greeting"] if waiting and "question" in span.cues else []  # "hello??"
    near = ("timing", "trouble", "order_status") if waiting else ()
    yield Candidate("progress", [Progress()], ("progress", *chased), near)
    if not cases:
        return

    named = [one for one in cases if one.flow.acts and span.actions & actions_of(one.flow)]
    # Nobody "withdraws" a look-up, even if it has the floor.
    meant = named or [one for one in waiting if pattern("withdraw|撤").search(fold(span.text))]
    cancels = [
        flow.name for flow in situation.flows if "cancel" in actions_of(flow) and flow is not case.flow
    ]
    drop = Cancel(flow=meant[0].flow.name if meant else None)
    if span.may_mean("drop", *cancels) and (named or "long" not in span.cues or span.chance(["drop"]) > 0.5):
        yield Candidate("drop", [drop], ("drop",), cancels, {"names it": bool(named)})
    folded = fold(span.text)
    called = [v for v in case.flow.values if _has(case, v) and any(n in folded for n in v.called)]
    name = max(called, key=lambda v: max(len(n) for n in v.called if n in folded)).name if called else None
    if not name and case.flow.values and pattern("start|重来|重新开始").search(folded):
        name = case.flow.values[0].name
    is_wrong = bool(called) and "wrong" in span.cues and "long" not in span.cues
    yield Candidate(
        "back", [Back(name=name)], ("back",), (), {"names it": bool(called), "is wrong": is_wrong}
    )
    if case.asking:
        yield Candidate("why", [Why()], ("why",))
        yield Candidate("hold", [Hold()], ("hold",), ("smalltalk",))
