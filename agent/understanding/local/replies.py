"""Messages that speak to the open case: an answer, a yes, a correction, a follow-up."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from agent.understanding.answers import MAX_ANSWER, is_imperative, yes_or_no
from agent.understanding.choices import pick
from agent.understanding.choices.vocabulary import COLOURS
from agent.understanding.commands import Command, Confirm, Deny, Give, Hold
from agent.understanding.local.actions import actions_in, actions_of
from agent.understanding.local.giving import holds_only, spotted, takes_any_words
from agent.understanding.local.revising import revised
from agent.understanding.phrasing import blank, fold, is_question, pattern, plain
from agent.understanding.situation import OpenCase
from agent.understanding.values import find_amounts

if TYPE_CHECKING:
    from agent.flows.value import Option, Value

_CORRECTS = pattern(
    r"\b(?:meant?(?! to (?:buy|get|order))|should (?:be|have been)|instead|typo|correction|mistyped"
    r"|wrong (?:order|number|e-?mail|address)|make (?:it|that))\b",
    r"\b(?:actually|sorry|oops|no),? (?:it'?s|it (?:is|was)|the \w+(?: \w+)? is|my \w+ is|only|just)\b",
    r"\bnot #?\w?\d|\bonly (?:want|refund|the)\b",
    r"不对|错了|应该是|其实是|我是说|说的是|不是.{1,40}是|改成|改为|只[退换]",
)
_MIGHT_CORRECT = pattern(
    r"\b(?:sorry|actually|oops|no|not|but|wait|only|just|also|too|add|use|except|rather)\b",
    "不|只|还有|也|换成|抱歉|但",
)
_REFINES = pattern(
    r"\b(?:cheap|light|small|bigg|larg|fast|quiet|thinn|long|strong|bett|new|bright|warm|pric[ie]|heavi)"
    r"(?:er|est)\b",
    r"\b(?:more|less|too|what about|how about|something|anything|another|others?|else|with(?:out)?|at least"
    r"|instead|budget)\b",
    r"\d ?(?:gb|tb|inch|kg|hz|寸)|一点|一些|点的|点儿|些的|更|再.{1,3}点|太.{1,2}了|别的|其他|换一|有没有",
    r"便宜|预算",
    *(rf"\b{colour}\b" if colour.isascii() else colour for colour in COLOURS),
)
_ELSEWHERE = pattern(r"\b(?:where|track|status)\b|到哪|物流|发货")
_NAMES_ITEMS = pattern(
    r"\b(?:only|just|refund|return|exchange)(?: want| need)? (?:the|my|one) (?!order)|只[退要换]"
)
_RESTATES = pattern(r"\b(?:reason|actually)\b|原因|理由|其实")
_NARROWS = pattern(r"\W*(?:\w+,? ){0,2}(?:only|just) |只")
_COUNT = pattern(r"\d\d?|one|two|three|four|five|[\d一两三四五][个件]")
_TIMES = pattern(r"^\d+ × ")
_LIKEWISE = pattern(r"\b(?:what about|how about|also|now|try|then|too|sorry)\b|那|呢|还有")
_AT_A_LOSS = pattern(
    r"(?:sorry )?(?:i |ive )?(?:(?:dont|do not|cant|cannot) (?:know|have|remember|find)|forgot|lost"
    r"|(?:id )?rather not say|idk|dunno|no idea)"
    r"(?: (?:it|one|that|which(?: one)?|(?:the|my|an?) (?:order )?(?:number|id|e ?mail)))?",
    r"我?(?:订?单号|邮箱)?我?(?:不知道|不记得|忘记?|找不到|没有)了?(?:订?单号|邮箱)?了?",
)


def is_label(text: str, case: OpenCase) -> bool:
    """The picker sent it, so it is the answer whatever its words."""
    labels = (
        label for option in case.options.get(case.asking or "", ()) for label in option["label"].values()
    )
    first = _TIMES.sub("", text.partition(";")[0].strip())
    return first in labels


def confirmation(text: str, case: OpenCase | None) -> Command | None:
    confirming = case is not None and case.asking == "confirm"
    answer = yes_or_no(_without_terms(text, case) if case and confirming else text)
    if confirming and is_imperative(text):
        answer = "yes"
    named = actions_in(text)
    if answer in ("yes", "no") and named:
        # "Yes, cancel it" does not agree to a refund, and "OK, refund" with nothing to confirm is a request.
        own = actions_of(case.flow) if case and confirming else frozenset()
        if not named & own or (answer == "yes" and "cancel" in named - own):
            return None
    return {"yes": Confirm(), "no": Deny(), "hold": Hold(), None: None}[answer]


def values_for(text: str, case: OpenCase) -> list[Give]:
    """The answer to the open question, and the other values that the message gives or corrects."""
    asked = case.flow.value(case.asking)
    answer = _answer(text, asked, case) if asked else None
    found = [give for give in spotted(text, case.flow) if give.name != case.asking]
    if answer and asked and not takes_any_words(asked):
        found = [give for give in found if fold(give.text) not in fold(answer.text) or asked.options]
    bare = holds_only([*found, *([answer] if answer and answer.text != text else [])], text)
    gives = [give for give in found if _stands(give, text, case, bare=bare)] + _choices(
        text, case, bool(answer)
    )
    gives += _early_choices(text, case) if answer else []
    if asked and takes_any_words(asked) and (recount := _recount(text, case)):
        return [recount]
    corrected = [give for give in gives if give.name in case.known]
    if asked and takes_any_words(asked) and (bare or corrected) and not (asked.spot and asked.spot(text)):
        answer = None  # "sorry, I meant 1043" is no reason for a refund
    order = [value.name for value in case.flow.values]
    return sorted([*gives, *([answer] if answer else [])], key=lambda give: order.index(give.name))


def corrects(text: str) -> bool:
    folded = fold(text)
    return bool(_CORRECTS.search(folded)) and not _ELSEWHERE.search(folded)


def follow_up(text: str, case: OpenCase) -> list[Give]:
    """After a case has finished: "cheaper", "what about 1043?", "sorry, I meant 1043"."""
    value = next(filter(takes_any_words, case.flow.values), None)
    if value and case.flow.follow_ups:
        return [Give(name=value.name, text=text)] if _REFINES.search(fold(text)) or find_amounts(text) else []
    gives = spotted(text, case.flow)
    if not (corrects(text) or holds_only(gives, _LIKEWISE.sub(" ", fold(text)))):
        return []
    return gives if any(give.text != case.known.get(give.name) for give in gives) else []


def cannot_answer(text: str, case: OpenCase) -> bool:
    asked = case.flow.value(case.asking)
    return bool(asked and not takes_any_words(asked) and _AT_A_LOSS.fullmatch(plain(text[:MAX_ANSWER])))


def is_a_value(text: str, case: OpenCase) -> bool:
    """Asked for a sum, "none" is no refusal."""
    asked = case.flow.value(case.asking)
    return bool(asked and asked.read and asked.read(text) == 0)


def _without_terms(text: str, case: OpenCase) -> str:
    """To name the order or the amount in question adds nothing to a yes."""
    if len(text) > MAX_ANSWER:
        return text
    stated = {amount.value for amount in find_amounts(case.question)}
    text = blank(text, [(found.start, found.end) for found in find_amounts(text) if found.value in stated])
    order = case.known.get("order")
    return fold(text).replace(fold(order), " ") if isinstance(order, str) and order else text


def _answer(text: str, value: "Value", case: OpenCase) -> Give | None:
    if _chooses(text, value, case.options.get(value.name, ())):
        return Give(name=value.name, text=text)
    read = value.read(text) if value.read and not (value.options and not value.spot) else None
    if read is None:
        return None
    return Give(name=value.name, text=read if isinstance(read, str) and not takes_any_words(value) else text)


def _chooses(text: str, value: "Value", options: Sequence["Option"]) -> bool:
    return bool(pick(text, options, several=value.several, asked=True))


def _stands(give: Give, text: str, case: OpenCase, *, bare: bool) -> bool:
    """A mere mention of another order must not undo what the customer has said."""
    value, known = case.flow.value(give.name), case.known.get(give.name)
    if known is None:
        return case.asking is not None
    if value and takes_any_words(value):
        return bool(_RESTATES.search(fold(text))) or (bare and case.asking == "confirm")
    if fold(str(known)) == fold(give.text):
        return False
    if corrects(text):
        return True
    if case.asking is None:
        return False
    asked = case.flow.value(case.asking)
    if asked and takes_any_words(asked) and len(text) > len(give.text) + 20:
        return False
    alike = not give.text.isdigit() or len(give.text) == len(str(known))  # and not a mistyped code
    return bool(_MIGHT_CORRECT.search(fold(text))) or (bare and alike) or "@" in give.text


def _choices(text: str, case: OpenCase, answered: bool) -> list[Give]:
    """Another choice among the options of a question that is not the open one."""
    hinted = case.asking is not None and not answered and bool(_MIGHT_CORRECT.search(fold(text)))
    narrowed = case.asking is not None and bool(_NARROWS.match(fold(text)))
    if not (corrects(text) or hinted or narrowed or (case.asking == "confirm" and not is_question(text))):
        return []
    asked = case.flow.value(case.asking)
    if answered and asked and (asked.options or (asked.spot and asked.spot(text))):
        return []
    for value in reversed(case.flow.values):
        options = () if value.spot or value is asked else case.options.get(value.name, ())
        chosen = case.known.get(value.name)
        if options and isinstance(chosen, list) and (choice := revised(text, options, chosen)):
            return [Give(name=value.name, text=choice)]
        if _chooses(text, value, options):
            return [Give(name=value.name, text=text)]
    return []


def _recount(text: str, case: OpenCase) -> Give | None:
    """A bare "2" after "the mug" is how many, though the next question has been asked."""
    for name, chosen in case.known.items():
        if not isinstance(chosen, list) or not _COUNT.fullmatch(plain(text)):
            continue
        if choice := revised(f"only {text}", case.options.get(name, ()), chosen):
            return Give(name=name, text=choice)
    return None


def _early_choices(text: str, case: OpenCase) -> list[Give]:
    """As in "1042, but only the mug", said before there are options to choose among."""
    if not _NAMES_ITEMS.search(fold(text)):
        return []
    waiting = [v for v in case.flow.values if v.several and v.name not in {*case.options, *case.known}]
    return [Give(name=value.name, text=text) for value in waiting]
