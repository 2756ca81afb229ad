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
COURTEOUS = 0.75  # the chance at which a clause after a yes counts as mere courtesy

# "OK" may only be leading up to something else. These words are a yes whatever follows.
_OUTRIGHT = pattern(r"\b(?:yes|yeah|yep|confirm|go ahead|proceed|correct)|确认|确定|是的|没错|对的")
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
        own = actions_of(confirming.flow) | actions_in(confirming.question) if confirming else frozenset()
        own |= {"change", "exchange"} if own & {"change", "exchange"} else set()
        if not named & own or (answer == "yes" and "cancel" in named - own):
            return None
    return {"yes": Confirm(), "no": Deny(), "hold": Hold(), None: None}[answer]


def yes_and_rest(span: Span, case: OpenCase) -> str | None:
    """What follows an unconditional yes to this case, courtesies apart. None if there is no such yes."""
    parts = list(span.parts)
    if not parts or "condition" in cues_in(parts[0].text) or plain_answer(parts[0].text, case) != Confirm():
        return None
    said = ""
    while parts and (plain_answer(said + parts[0].text, case) == Confirm() or _is_courtesy(parts[0], case)):
        said += parts.pop(0).text
    rest = "".join(part.text for part in parts if not _is_courtesy(part, case))
    if rest and ("condition" in parts[0].cues or not _OUTRIGHT.search(fold(said))):
        return None
    return rest


def _is_courtesy(part: Span, case: OpenCase) -> bool:
    if part.cues & {"condition", "question", "wrong"} or part.actions - actions_of(case.flow):
        return False
    numbers = {word for word in _WORD.findall(fold(part.text)) if not word.isalpha()}
    is_empty = numbers <= {*_WORD.findall(fold(case.question))} and not changes_anything(part.text, case)
    # The request once more says nothing new, unless it may name a variant that the shop lacks.
    again = (
        [] if actions_of(case.flow) & {"change", "exchange"} or "another" in part.cues else [case.flow.name]
    )
    is_polite = is_empty and part.chance(["thanks", "goodbye", "agreement", *again]) > COURTEOUS
    return is_polite or plain_answer(f"yes {part.text}", case) == Confirm()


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
