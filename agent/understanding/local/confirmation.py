"""The yes that confirms an effect. Rules say what can be one, and the ranker can only doubt it."""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher

from agent.understanding.answers import is_imperative, yes_or_no
from agent.understanding.choices.descriptions import terms_in, terms_of
from agent.understanding.commands import Command, Confirm, Deny, Hold, Start
from agent.understanding.local.candidate import Candidate
from agent.understanding.local.case_readers import changes_anything, other_subject
from agent.understanding.local.cues import actions_in, actions_of, cues_in
from agent.understanding.local.spans import Span
from agent.understanding.patterns import HAN, PUNCTUATION, blank, clauses, fold, pattern
from agent.understanding.situation import OpenCase, Situation
from agent.understanding.values import find_amounts

MAX_CONFIRMATION = 400

# "OK" may only be leading up to something else. These words are a yes whatever follows.
_OUTRIGHT = pattern(
    r"(?<!n't )(?<!nt )(?<!not )\b(?:ye+s+|yeah|yep|yup|confirm(?:ed)?|go (?:ahead|for it)|proceed|do it)\b",
    r"(?<![不别没])(?:确[认定人]|是的|没错|对的|同意|可以|没问题|好的|行\b|[办弄整退换改]了?[吧呗])",
)
_AGREES = pattern(
    r"(?<!n't )(?<!nt )(?<!not )\b(?:ok(?:ay|ey)?|sure|(?<!is )(?<!are )fine|that is fine"
    r"|al+ ?right|correct|agreed?|approved?|i accept"
    r"|perfect|absolutely|go on|carry on|continue|submit|please do|(?:sounds|looks|all) good"
    r"|that'?s right|that works)\b",
    r"(?:^|[ ,。!])那?就?[好行对是嗯恩办弄成中妥]+(?:[ ,。!啊呀嘞滴吧的呢]|$)",
    r"(?<![不别没])(?:提交|继续|就这[样么]|接受)",
)
_NEXT = pattern(
    r"(?P<yes>.{1,60}?)[.!。] ?"
    r"(?:(?:and |oh,? )?(?:(?:i|i'd|can you|could you) )?(?:also|next|then|now|after that|one more thing)\b"
    r"|另外|还有|顺便|然后)"
)
_NO = pattern(r"\W*(?:(?:oh|ah|hmm?|um),? )?(?:(?:no+|nope|nah)\b(?! (?:problem|worries))|不[,是对行要用不])")
_BUT = pattern(r"^\W*(?:but|still|anyway|fine|不过|但是?)(?=\W*\w)")
_IF = pattern(r"\b(?:if|unless|provided|as long as|only|once|when)\b|如果|要是|只|除非|的话")
_LIMITS = pattern(
    _IF.pattern,
    r"\b(?:but|though|except|instead|first|before|after|until|wait|tomorrow|later|actually|make sure)\b",
    r"但|不过|可是|先|前提|等(?!不)|明天|以后",
)
_SPARES = pattern(r"\b(?:keep\w*|stays?|leave|just|skip|drop|forget|remove)\b|留|去掉|就[退换要]")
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


def agreements(span: Span, situation: Situation, read: Callable[[Span], Candidate]) -> Iterator[Candidate]:
    """A yes among other words, alone or with a question or a request after it."""
    case, parts = situation.case, span.parts or [span]
    if not case or case.asking != "confirm" or situation.offered or len(span.text) > MAX_CONFIRMATION:
        return
    has_plain_yes = any(plain_answer(_BUT.sub("", fold(part.text)), case) == Confirm() for part in parts)
    evidence = {"a plain yes": has_plain_yes, "outright": bool(_OUTRIGHT.search(fold(span.text)))}
    if _is_unconditional(span.text, case):
        yield Candidate("agree", [Confirm()], ("agreement",), ("thanks", case.flow.name), evidence)
    at = next((at for at, part in enumerate(parts) if at and part.cues & {"question", "another", "and"}), 0)
    head, rest = ("".join(part.text for part in some) for some in (parts[:at], parts[at:]))
    if not (_OUTRIGHT.search(fold(head)) and _is_unconditional(head, case)) or _LIMITS.search(fold(rest)):
        return
    more = read(Span(rest, span.classify, gist=rest))
    start = more.commands[0]
    is_beside = isinstance(start, Start) and (other_subject(rest, case) or start.flow != case.flow.name)
    is_marked = more.kind != "action" or (isinstance(start, Start) and start.another)
    if more.kind in ("terms", "ask") or (is_beside and is_marked):
        evidence |= {f"then {more.kind}": True}
        yield Candidate("agree", [Confirm(), *more.commands], ("agreement", *more.labels), (), evidence)


def yes_and_next(span: Span, situation: Situation, read: Callable[[str], Sequence[Command]]) -> list[Command]:
    """A sentence that is only a yes, and then a request of its own."""
    case, found = situation.case, _NEXT.match(fold(span.text))
    if not (case and found and case.asking == "confirm") or situation.offered:
        return []
    head, rest = span.text[: found.end("yes")], span.text[found.end("yes") :].lstrip(PUNCTUATION)
    if plain_answer(head, case) != Confirm() or _IF.search(fold(rest)) or _SPARES.search(fold(rest)):
        return []
    start, *more = read(rest)
    if not isinstance(start, Start):
        return []
    return [Confirm(), start.model_copy(update={"another": True, "words": rest}), *more]


def _is_unconditional(text: str, case: OpenCase) -> bool:
    """It has a word of agreement, and nothing that limits it or differs from the terms."""
    folded = fold(text)
    agreeing = [*_OUTRIGHT.finditer(folded)] or [*_AGREES.finditer(folded)]
    numbers = {word for word in _WORD.findall(folded) if not word.isalpha()}
    return (
        bool(agreeing)
        and not _NO.match(folded)
        and not (_IF.search(folded) or _LIMITS.search(folded, agreeing[-1].end()) or "?" in folded)
        and not (actions_in(text) - _own_actions(case) or numbers - {*_WORD.findall(fold(case.question))})
        and (not changes_anything(text, case) or _only_remarks(text, case))
    )


def _only_remarks(text: str, case: OpenCase) -> bool:
    """As in "the red bike is fine, yes go ahead": it names only what the terms do, and then says yes."""
    folded, options = fold(text), [option for some in case.options.values() for option in some]
    goods = {term for option in options for term in terms_of(option).every} & {*terms_in(text)}
    *_, last = clauses(folded)
    ends_on_yes = last[0] > 0 and yes_or_no(folded[last[0] :]) == "yes"
    changes = cues_in(text) & {"condition", "corrects", "another", "instead"} or _SPARES.search(folded)
    return ends_on_yes and not changes and goods <= {*terms_in(case.question)}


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
