"""Order numbers of any shape, such as "1001.2", "SO 2041", "5000K" and "XKBKNABJK".

Only their place gives them away: right after "order", or as the whole answer to the question.
"""

import re

from agent.understanding.patterns import HAN, pattern
from agent.understanding.values.amounts import find_amounts
from agent.understanding.values.dates import DATE
from agent.understanding.values.numbers import UNIT

_RUN = rf"[^\W{HAN}](?:[^\s{HAN},;!?。、()\"“”]{{0,62}}[^\W{HAN}])?(?![^\W{HAN}])"
_LABELLED = re.compile(
    rf"(?:(?i:\border(?P<firm> ?(?:number|no\b\.?|id\b|ref(?:erence)?\b)(?: is| was)?)?\b)"
    r"|(?:订单号?|单号)[是为]?)"
    rf"(?P<mark>[ :#=\"“]{{0,4}})(?P<number>(?:[A-Z]{{1,5}} (?=\d))?{_RUN})"
)
_LEAD_IN = re.compile(r"(?i)^(?:(?:it'?s|it is|its|that'?s|sure,?|ok,?) )+|^(?:就?是|应该是)")
_WORD_BEFORE_A_NUMBER = re.compile(
    r"(?i)(?:no|nr|num|id|ref|is|was|of|for|on|in|to|at|my|the|it|its|not|or|and) "
)
_ASKS_FOR_IT = pattern(r"(?:where'?s|where is|status of|happened to) $")
_ORDINARY = pattern(
    r"\w+(?:ing|ed|ly|tion|ment|able|ful)|please|status|number|refund|return|cancel|change|update|problem",
    r"unknown|whatever|thanks|support|person|urgent|online|history|details|nevermind|exchange|operator|address",
    r"wrong|again|today|there|below|above|invalid|incorrect|somewhere|nowhere|issues?|delay|sorry|hello",
)
_ONSET = r"(?:[bcfgkps]h?[lr]?|[dtw]h?[rw]?|s(?:c|ch|k|m|n|p|t|w|q)[lr]?|kn|zh|[hjlmnqrvxz])"
_CODA = (
    r"(?:(?:[lrwn]|ng)?(?:[bdfghklmnprstvwxz]|c[hkt]?"
    r"|[gpst]h|ght|t?ch|[fpsx]t|s[kp]|m[bp]|n[cdgkt]|dg|m?pt|bt|gn|[ds]nt)s?)"
)
_CLUSTER = re.compile(rf"{_CODA}?{_ONSET}?")


def labelled_orders(text: str) -> list[tuple[str, tuple[int, int]]]:
    """Each with its span. Plain numbers are left to the rules that tell them from quantities."""
    found = []
    for match in _LABELLED.finditer(text):
        number, start = match["number"], match.start("number")
        if word := _WORD_BEFORE_A_NUMBER.match(number):
            number, start = number[word.end() :], start + word.end()
        is_marked = bool(match["mark"].strip(" :"))
        if (
            "@" in number
            or "://" in number
            or re.search(r"(?i)\b(?:to|i|we|can|not) $", text[: match.start()][-6:])
        ):
            continue
        if not any(map(str.isdigit, number)):
            is_called_one = match["firm"] or _ASKS_FOR_IT.search(text[: match.start()][-14:].lower())
            ends = not text[match.end() :].strip(" .?!")
            is_code = _is_code(number, shouted=text.isupper()) or (
                is_called_one and ends and _is_rare(number)
            )
            is_one = bool(is_code or (is_marked and len(number) > 2))
        else:
            is_quantity = re.fullmatch(rf"\d+(?:{UNIT.pattern}|st|nd|rd|th|x)", number.lower())
            is_one = not re.fullmatch(r"\d+(?:'s)?", number) and bool(
                is_marked or match["firm"] or not is_quantity
            )
        if is_one:
            found.append((number.upper(), (start, match.end())))
    return found


def whole_answer(text: str) -> str | None:
    """The answer itself, if it has no word of ordinary speech."""
    answer = _LEAD_IN.sub("", text.strip()).strip(" .,!?。")
    number = " ".join(answer.strip("#\"“”' ").split())
    if not 0 < len(number) <= 64 or "@" in number or "://" in number or re.search("[,;?!。、]", number):
        return None
    if answer[0] in '#"“' and (" " not in number or answer[-1] in '"”'):
        return number.upper() if not re.search(rf"\d[{HAN}]", number) else None
    if not any(map(str.isdigit, number)):
        return number.upper() if _is_code(number, shouted=False) else None
    folded, words = number.lower(), number.split()
    if re.search(f"[{HAN}]", number) or _WORD_BEFORE_A_NUMBER.match(number) or folded.startswith("order"):
        return None
    if any(re.search(r"[^\d.,k ]", folded[found.start : found.end]) for found in find_amounts(folded)):
        return None
    if len(words) > 1 and (DATE.search(folded) or any(map(_is_speech, words)) or _are_several(words)):
        return None
    return number.upper()


def _is_speech(word: str) -> bool:
    return not word.isupper() and bool(re.fullmatch(r"[^\W\d][^\d]{2,}", word))


def _are_several(words: list[str]) -> bool:
    are_alike = len(words[0]) > 3 and len({re.sub(r"\d", "0", word) for word in words}) == 1
    return len(words) > 4 or are_alike or any(word.lower() in ("or", "&", "/") for word in words)


def _is_code(letters: str, *, shouted: bool) -> bool:
    """Letters that cannot be spoken, or capitals that are no word that customers shout."""
    if not re.fullmatch("[A-Za-z_/-]{6,}", letters) or not _is_rare(letters):
        return False
    if letters.isupper() and not shouted and len(letters) > 5:
        return True
    clusters = re.split("[aeiouy_/-]+", re.sub(r"(.)\1+", r"\1", letters.lower()))
    return not all(map(_CLUSTER.fullmatch, clusters))


def _is_rare(letters: str) -> bool:
    return len(letters) > 4 and " " not in letters and not _ORDINARY.fullmatch(letters.lower())
