"""The yes that confirms an effect. It is read by rule, and never ranked."""

import re
from difflib import SequenceMatcher

from agent.understanding.answers import is_imperative, yes_or_no
from agent.understanding.commands import Command, Confirm, Deny, Hold
from agent.understanding.local.case_readers import changes_anything
from agent.understanding.local.cues import actions_in, actions_of, cues_in
from agent.understanding.local.spans import Span
from agent.understanding.patterns import HAN, blank, fold, pattern
from agent.understanding.situation import OpenCase
from agent.understanding.values import find_amounts

MAX_CONFIRMATION = 400
COURTESIES = ("thanks", "goodbye", "agreement")
REMARKS = ("smalltalk", "trouble", "progress", "reason", "greeting", "unknown")
# The chance that a clause needs of being one of those.
HARMLESS = 0.75
HARMLESS_AFTER_A_YES = 0.55

# "OK" may only be leading up to something else. These words are a yes whatever follows.
_OUTRIGHT = pattern(r"\b(?:yes|yeah|yep|confirm|go ahead|proceed|correct)|确认|确定|是的|没错|对的")
_BUT = pattern(r"^\W*(?:but|still|anyway|fine|不过|但是?)(?=\W*\w)")
_IF = pattern(r"\b(?:if|unless|provided|as long as|only|once|when)\b|如果|要是|只|除非|的话")
_WORD = re.compile(rf"[^\W_{HAN}]+(?:[.,]\d+)*")
_GLUE = pattern(
    r"\b(?:for|of|in|on|as|is|are|all|both|items?|one|size|new|these|those|instead)\b|[把个件成为都和给钱]"
)


def plain_answer(text: str, confirming: OpenCase | None) -> Command | None:
    """A yes, a no or a "wait", if the words say no more. `confirming` is the case that asks for one."""
    answer = yes_or_no(text)
    if confirming and answer is None:
        answer = "yes" if is_imperative(text) or _says_the_terms_back(text, confirming) else None
    named = actions_in(text)
    if answer in ("yes", "no") and named:
        # "Yes, cancel it" does not agree to a refund, and "OK, refund" with nothing to confirm is a request.
        own = _own_actions(confirming) if confirming else frozenset()
        if not named & own or (answer == "yes" and "cancel" in named - own):
            return None
    return {"yes": Confirm(), "no": Deny(), "hold": Hold(), None: None}[answer]


def yes_and_rest(span: Span, case: OpenCase) -> str | None:
    """What follows an unconditional yes to this case, remarks apart. None if there is no such yes."""
    parts = span.parts
    agreeing = [part for part in parts if plain_answer(_BUT.sub("", fold(part.text)), case) == Confirm()]
    others = [part for part in parts if part not in agreeing]
    is_outright = any(_OUTRIGHT.search(fold(part.text)) for part in agreeing)
    if not agreeing or any(_BUT.match(fold(part.text)) and part is parts[0] for part in agreeing):
        return None
    before = parts[: parts.index(agreeing[-1])]
    rest = [part for part in others if not _is_a_remark(part, case, is_outright, comes_first=part in before)]
    if rest and (not is_outright or rest[0] in before or "condition" in rest[0].cues):
        return None
    return "".join(part.text for part in parts[parts.index(rest[0]) :]) if rest else ""


def _is_a_remark(part: Span, case: OpenCase, after_outright_yes: bool, *, comes_first: bool) -> bool:
    """It neither limits the yes nor asks for anything: "obviously", "hurry up", "thanks", "cancel it"."""
    numbers = {word for word in _WORD.findall(fold(part.text)) if not word.isalpha()}
    # "I'm not pleased, but yes" has had its say before it agrees.
    limits = _IF.search(fold(part.text)) if comes_first else "condition" in part.cues
    if limits or part.cues & {"question", "wrong", "another"} or yes_or_no(part.text) in ("no", "hold"):
        return False
    is_new = part.actions - _own_actions(case) or numbers - {*_WORD.findall(fold(case.question))}
    if is_new or changes_anything(part.text, case):
        return False
    # The request once more says nothing new, unless it may name a variant that the shop lacks.
    again = [] if actions_of(case.flow) & {"change", "exchange"} else [case.flow.name]
    harmless = [*COURTESIES, *again, *(REMARKS if after_outright_yes else ())]
    enough = HARMLESS_AFTER_A_YES if after_outright_yes else HARMLESS
    return part.chance(harmless) > enough or plain_answer(f"yes {part.text}", case) == Confirm()


def _own_actions(case: OpenCase) -> frozenset[str]:
    own = actions_of(case.flow) | actions_in(case.question)
    return own | {"change", "exchange"} if own & {"change", "exchange"} else own


def _says_the_terms_back(text: str, case: OpenCase) -> bool:
    """As in "yes, refund the $129 for the lamp": nothing but a yes and the question's own words."""
    if len(text) > MAX_CONFIRMATION or cues_in(text) & {"condition", "question"}:
        return False
    question, stated = fold(case.question), {amount.value for amount in find_amounts(case.question)}
    rest = fold(blank(text, [(one.start, one.end) for one in find_amounts(text) if one.value in stated]))
    known = {*_WORD.findall(question)} - {"go", "ahead", "confirm"}
    rest = _WORD.sub(lambda word: " " if word[0] in known else word[0], rest)
    shared = SequenceMatcher(None, rest, question.replace("确认", " "), autojunk=False).get_matching_blocks()
    rest = blank(rest, [(at, at + n) for at, _, n in shared if n > 1 and not rest[at : at + n].isascii()])
    return yes_or_no(" ".join(_GLUE.sub(" ", rest).split())) == "yes" and not changes_anything(text, case)
