"""Options by their place in a list, and how many of each."""

from agent.understanding.patterns import pattern
from agent.understanding.values.numbers import number_in

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_COUNT = (
    r"\b\d{1,3}|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve)|[一二两三四五六七八九十]{1,3}"
)
_ORDINAL = pattern(
    rf"(?:\b(?P<end>first|last) |(?P<端>[前后]))(?P<run>{_COUNT})(?<!one)\b个?",
    r"(?P<端2>[前后])(?P<run2>[两二三四五])[个件]",
    rf"\b(?P<word>{'|'.join(_ORDINALS)})\b|\b(?P<digits>\d\d?)(?:st|nd|rd|th)\b",
    rf"(?:第|#|\b(?:number|no(?:\.|(?= ?\d))|item|option) ?)(?P<count>{_COUNT})(?!\d)[个件款项种]?",
    r"(?P<last>\b(?:last|latter|bottom one)\b|最后一?[个件款项]?)",
    r"(?P<top>\b(?:former|top one|latest|newest|most recent)\b|最[近新](?:的|那|一))",
)
_OF_TIME = pattern(
    r"\b(?:(?:one|a) second|at (?:first|last)|(?:first|second|last) (?:time|night|week|month|year|\w+day))\b",
    r"\bsecond thoughts?\b",
)
_COUNTED = pattern(r"[个件]|\bof\b")
_BARE = pattern(rf"(?:{_COUNT})\b|[一二三四五六七八九十]")
_FILLER = pattern(
    r"\b(?:the|ones?|items?|just|only|please|pls|thanks|i'd|i'll|i|want|would|like|a|an|for|instead|take"
    r"|refund|return|it'?s"
    r"|is|that|of|them"
    r"|meant?|sorry|actually|ok|yes|to|go|with|pick|choose|also|too|order|in|on|list)\b",
    r"[我要退选就只是的吧那这个件号啊换]|\W(?<![\u3400-\u9fff])",
)
_QUANTITY = pattern(
    rf"(?<!第)(?<!size )(?<![\d.#-])(?P<before>{_COUNT})(?: ?[x×*](?![a-z])| (?=of\b)"
    rf"| ?[个件只双台条套本把盏副]|(?<!\bone) (?=[a-z]))",
    r"(?:\b(?:just|only|return|refund) |^ ?)(?P<one>one|a single|a(?= (?!refund|return|few|couple|pair)))\b",
    r"(?:\bx|[×*]|\bqty:?|\bquantity:?) ?(?P<after>\d{1,3})\b",
)


def positions_in(words: str, count: int) -> list[int] | None:
    """Indexes from 0, which may lie outside the list; None if the words name no position."""
    words = _OF_TIME.sub(" ", words.replace("last order", "latest"))  # orders are listed newest first
    if found := _ORDINAL.search(words):
        if run := found["run"] or found["run2"]:
            length = _whole(run)
            from_start = (found["end"] or found["端"] or found["端2"]) in ("first", "前")
            return list(range(length) if from_start else range(count - length, count))
        return [_index(match.groupdict(), count) for match in _ORDINAL.finditer(words)]
    if words.strip() == "one":
        return [0]
    numbers = [number for number in _BARE.findall(words) if number != "one"]
    if numbers and is_filler(_BARE.sub(" ", words)) and not _COUNTED.search(words):
        return [_whole(number) - 1 for number in numbers]
    return None


def without_positions(words: str) -> str:
    return _ORDINAL.sub(" ", words)


def quantity_in(words: str) -> tuple[int | None, str]:
    """How many the words ask for, and the words without that."""
    found = _QUANTITY.search(words)
    if not found:
        return None, words
    quantity = 1 if found["one"] else _whole(found["before"] or found["after"])
    return quantity, f"{words[: found.start()]} {words[found.end() :]}"


def is_filler(words: str) -> bool:
    return not _FILLER.sub("", words)


def _index(found: dict[str, str | None], count: int) -> int:
    if found["word"]:
        return _ORDINALS.index(found["word"])
    if number := found["digits"] or found["count"]:
        return _whole(number) - 1
    return 0 if found["top"] else count - 1


def _whole(words: str) -> int:
    return int(number_in(words) or 0)
