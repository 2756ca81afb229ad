"""Whether words that could answer the open question are meant as its answer."""

from collections.abc import Callable, Sequence

from agent.understanding.commands import Ask, Cancel, Command, Human, Progress, Remember, Smalltalk, Start
from agent.understanding.local.actions import actions_in, actions_of, asks_for_something, names_shop_business
from agent.understanding.local.giving import spots_any_words, takes_any_words
from agent.understanding.local.repair import repair
from agent.understanding.local.replies import corrects, values_for
from agent.understanding.local.splitting import pieces_of, without_negated
from agent.understanding.phrasing import clauses, fold, is_question, pattern, plain
from agent.understanding.situation import OpenCase, Situation
from agent.understanding.values import spot_order, spot_reason

MAX_CLAUSES = 8

_LOOKS_LIKE_NO_REASON = pattern(
    r"(?:i |just )*(?:dont know|dunno|idk|not sure|dont want (?:it|to say))|(?:its|the \w+ (?:is|was)) wrong",
    "不要了|不用了|不知道|不想说",
)
_JUST_LOOK = pattern(
    r"(?:can you |could you |please )*(?:check|look up|look at|try) [^?]{1,30}\??"
    r"|.{0,3}[查看]一?[下看]?[#\w ]{1,30}"
)
_CHANGE_IT = pattern(r"\bchange (?:it|that|them|the size|the colou?r) (?:to|for)\b")


def started(commands: Sequence[Command]) -> set[str]:
    return {command.flow for command in commands if isinstance(command, Start)}


def is_reason(text: str, case: OpenCase, situation: Situation) -> bool:
    """Asked why, "wrong item" and "changed my mind" are the answer, and repair nothing."""
    if not _explains(text, case) or without_negated(text)[1] & actions_of(case.flow):
        return False
    return not any(repair(part, situation) == Cancel() and not _explains(part, case) for part in _parts(text))


def is_answer_not_fact(text: str, remembered: Sequence[Command], case: OpenCase) -> bool:
    """Asked which colour, "I prefer blue" is no news about the customer."""
    topics = {command.topic if isinstance(command, Remember) else None for command in remembered}
    if None in topics or "name" in topics:
        return None not in topics and "name" in (case.asking or "")
    asked = case.flow.value(case.asking)
    if asked and takes_any_words(asked):
        return (
            case.flow.follow_ups
            or "prefer" in text
            or any("size" in str(t) or t == "dislikes" for t in topics)
        )
    return any(give.name == case.asking for give in values_for(text, case))


def is_digression(text: str, case: OpenCase, requests_in: Callable[[str], list[Command]]) -> bool:
    asking = [part for part in _parts(text) if asks_for_something(part)]
    asking = asking or [piece for piece in pieces_of(text) if is_question(piece) and spot_order(piece)]
    if not asking or (case.asking == "order" and _JUST_LOOK.fullmatch(fold(text))):
        return False
    if case.asking in case.options and _CHANGE_IT.search(fold(text)):
        return False
    actions = actions_in(text)
    if (actions or corrects(text)) and actions <= actions_of(case.flow) and not _asks_about(asking):
        return False
    asked = case.flow.value(case.asking)
    wants_reason = asked is not None and takes_any_words(asked) and not spots_any_words(asked)
    if wants_reason and not any(map(names_shop_business, asking)):
        return is_question(text) and not _explains(text, case)
    commands = requests_in(text)
    if flows := started(commands):
        return flows != {case.flow.name}
    if isinstance(commands[0], Ask):
        return _asks_about(asking) and not _explains(text, case)
    return isinstance(commands[0], Human | Progress) or (wants_reason and is_question(text))


def is_off_hand(text: str, commands: Sequence[Command]) -> bool:
    """A failed answer such as "the sofa" must not start the flow that it happens to resemble."""
    if commands[0] == Smalltalk(kind="other"):
        return True
    named = names_shop_business(text) and not plain(text).endswith(" one")
    requested = named or spot_reason(text) or any(map(asks_for_something, _parts(text)))
    return (
        isinstance(commands[0], Start | Ask)
        and not requested
        and len(plain(text)) < (25 if text.isascii() else 6)
    )


def talks_round(text: str, case: OpenCase) -> bool:
    """ "The same email as my account" speaks of what was asked for, and does not give it."""
    asked = case.flow.value(case.asking)
    if asked is None or takes_any_words(asked) or asks_for_something(text):
        return False
    return any(name in fold(text) for name in asked.called)


def _explains(text: str, case: OpenCase) -> bool:
    asked = case.flow.value(case.asking)
    if not asked or not asked.spot or not takes_any_words(asked) or spots_any_words(asked):
        return False
    return bool(asked.spot(text) or _LOOKS_LIKE_NO_REASON.fullmatch(plain(text)))


def _asks_about(parts: list[str]) -> bool:
    return any(is_question(part) or "tell me" in fold(part) for part in parts)


def _parts(text: str) -> list[str]:
    return [text[start:end] for start, end in clauses(text)[:MAX_CLAUSES]]
