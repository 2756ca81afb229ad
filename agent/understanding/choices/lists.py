"""What is said once of a list, said of each thing in it: "the mug and the lamp are fine"."""

import re

from agent.understanding.patterns import HAN, pattern

# It is named as being in order, or to be left as it is.
IS_FINE = pattern(
    r"\b(?:(?:is|are|was|were|works?|fits?|arrived|came|looks?) (?:(?:all|both|just|totally|perfectly) )?"
    r"(?:fine|ok|okay|good|great|perfect(?:ly)?|intact|undamaged)"
    r"|(?<!n't )(?<!not )stays?(?! on| up| shut))\b",
    r"没问题|没事|没坏|好好的|完好|是好的|不用[动换改退]|别动|不变(?!形)",
)

_WORD = (
    r"(?!(?:and|but|i|it|is|are|was|were|not|no|just|only|want|keep|return|refund|remove|cancel|send|swap"
    r"|change|exchange|make|take|get|broke\w*|please|thanks|yes|ok|sorry)\b)[a-z\d-]+"
)
_THING = rf"{_WORD}(?: {_WORD}){{0,3}}"
_LIST = rf"(?P<list>{_THING}(?:, {_THING}){{0,8}},? and {_THING})"
_BETWEEN = pattern(r",? and |, |[和跟、]")
_THING_ZH = rf"(?:(?![和跟退换])[{HAN}a-z]){{1,8}}"
_WAYS = [
    (rf"\bkeep(?:ing)? {_LIST}(?= ?(?:[,.;!]|$|but\b|please\b))", "keeping the {}"),
    (
        rf"(?:^|(?<=[,.;!] )|(?<=but )){_LIST} "
        r"(?:(?:can |should |must )?stay|(?:are|were) (?:all |both )?(?:fine|ok|okay|good|great|perfect))\b",
        "the {} is fine",
    ),
    (
        rf"\b(?:want|need|like) (?P<list>{_THING}(?:(?:,? and|,) {_THING}){{0,8}}?)"
        r"(?<!order) (?:to be )?(?:cancell?ed|removed|taken off)\b",
        "remove the {}",
    ),
    (
        rf"(?P<list>{_THING_ZH}(?:[和跟、]{_THING_ZH})+?)都(?:没问题|没事|好好的|是好的|不用[动换退])",
        "{}没问题",
    ),
    (rf"(?P<list>{_THING_ZH}(?:[和跟、]{_THING_ZH})+?)都?留[着下]", "{}留着"),
]


def one_by_one(folded: str) -> str:
    for way, each in _WAYS:

        def spread(found: re.Match[str], each: str = each) -> str:
            things = (thing.removeprefix("the ") for thing in _BETWEEN.split(found["list"]))
            return ", ".join(map(each.format, things))

        folded = pattern(way).sub(spread, folded)
    return folded
