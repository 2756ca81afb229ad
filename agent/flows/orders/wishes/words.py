"""A wish and a catalogue's attributes as the same words, whatever their language, spelling or unit."""

import re
from collections.abc import Callable
from functools import lru_cache

from snowballstemmer.english_stemmer import EnglishStemmer

from agent.flows.shopping.measures import measures_in
from agent.understanding.choices.vocabulary import SIZES, SYNONYMS
from agent.understanding.patterns import HAN, fold, pattern
from agent.understanding.values.numbers import number_in

# Each adjective with its opposite, and the attributes that they may be about, likeliest first.
DEGREES = {
    ("big larg 大", "small 小"): "size capacity volume diameter length height width storage count piece",
    ("long 长", "short 短"): "length height life size",
    ("tall 高", "低 矮"): "height size",
    ("wid 宽", "narrow 窄"): "width size",
    ("thick 厚", "thin 薄"): "thickness",
    ("heav 重", "light 轻"): "weight",
    ("bright 亮", "dim 暗"): "brightness",
    ("dark 深", "浅"): "tone shade",
    ("hard difficult 难", "eas simpl 简单"): "difficulty level",
    ("fast powerful strong 快", "slow weak 慢"): "speed processor power pressure",
    ("expensive pric dear 贵", "cheap 便宜"): "price",
}
ADJECTIVES = {
    stem: (sign, about)
    for pair, about in DEGREES.items()
    for sign, stems in zip((1, -1), pair, strict=True)
    for stem in stems.split()
}
SCALES = [
    list(dict.fromkeys(SIZES.values())),
    ["low", "m", "high"],
    ["light", "m", "dark"],
    ["beginn", "easi", "basic", "m", "intermedi", "advanc", "hard", "profession", "expert"],
    ["低", "小", "中", "大", "高"],
]

_CHINESE_DEGREE = "|".join(stem for stem in ADJECTIVES if not stem.isascii())
_ENGLISH_DEGREE = "|".join(stem for stem in ADJECTIVES if stem.isascii())
# In order. A word that begins with ^ is an adjective's stem, after "more", "less", "most" or "least".
_RESPELT = {
    r"n't\b|\bdont\b|\bnon\b-?|\b(?:no longer|any longer|no|without|never)\b": " not ",
    r"\b(?:instead of|rather than|except|anything but)\b": " not ",
    r"'(?:s|m|d|ll|ve|re)\b|(?<=\d),(?=\d{3})": "",
    r"\b(?:extra|x)[ -]large": "xl",
    r"\b(?:extra|x)[ -]small": "xs",
    r"\b2xl\b": "xxl",
    r"\b(?:under|below|less than|cheaper than|up to|max|within) [$€£¥](\d+)": r" §cap:\1: ",
    r"(?:\bbudget|预算)\D{0,9}(\d+)": r" §cap:\1: ",
    r"(\d+) ?[元块]钱?以[下内]": r" §cap:\1: ",
    r"\b(?:everything|anything|all|nothing) else\b|其[他它余]都?(?:不变|一样)": " rest ",
    r"\b(?:if not|otherwise|else|failing that)\b|>|不行[就的]?话?|否则|要不|其次|或者?|没有的话": " , then ",
    r"(?:如果)?没有?(?=[^,。]{1,12}(?:就|的话))|如果": " if ",
    r"\bat least\b|至少": " atleast ",
    r"\b(?:or|and) (?:above|higher|better|more|up|bigger|larger)\b|以上": " orabove ",
    r"\b(?:or|and) (?:below|lower|less|under|smaller)\b|以[下内]": " orbelow ",
    r"\bsizes? (?:up|bigger|larger)\b|\bup (?:a|one) size": " more ^big ",
    r"\bsizes? (?:down|smaller)\b|\bdown (?:a|one) size": " more ^small ",
    r"\b(?:lowest|best) price\b|\blowest[- ]priced\b": " cheapest ",
    rf"\b({_ENGLISH_DEGREE})[gnm]?i?er\b": r" more ^\1 ",
    rf"\b({_ENGLISH_DEGREE})[gnm]?i?est\b": r" most ^\1 ",
    rf"\b(more|less|most|least|too) ({_ENGLISH_DEGREE})(?:e|y|ey)?\b": r" \1 ^\2 ",
    r"\b(?:higher|greater|increased?)\b": "more",
    r"\b(?:lower|fewer|reduced?)\b": "less",
    r"\b(?:highest|max|maximum)\b|最[多高]": " most ",
    r"\b(?:lowest|fewest|minimum)\b|最[少低]": " least ",
    rf"最({_CHINESE_DEGREE})": r" most ^\1 ",
    rf"太({_CHINESE_DEGREE})": r" too ^\1 ",
    rf"(?:没|不要?)那么({_CHINESE_DEGREE})": r" less ^\1 ",
    rf"({_CHINESE_DEGREE})两个?[号码]": r" 2 more ^\1 ",
    rf"更({_CHINESE_DEGREE})|({_CHINESE_DEGREE})(?:一个?[号码]|一?[点些])": r" more ^\1\2 ",
    r"(?<![\d.])(\w?)(\d\d?) ?码": r"\1 size \2 ",
    r"不变|一样|相同|同样|同款|保持": " same ",
    r"最好|优先|尽量|\b(?:ideally|preferably|if possible)\b": " prefer ",
    r"别的|其[他它]|不同|\b(?:another|other)\b": " different ",
    r"无所谓|都行|都可以|随便|\bnot (?:really )?(?:care|mind|matter)\b": " indifferent ",
    r"不要|不带|不是|没有|不(?=[防带含可])|无(?!线)": " not ",
    r"防水|\bwater-? ?proof\b": " water resistant ",
    r"颜色|\bcolour": " color",
    r"尺码|尺寸|大小|码数": " size ",
    "容量": " capacity ",
    "材质|面料": " material ",
    "长度": " length ",
    "高度": " height ",
    "厚度": " thickness ",
    "重量": " weight ",
    "亮度": " brightness ",
    "难度": " difficulty ",
    "存储": " storage ",
}
_RESPELLINGS = [(pattern(old), new) for old, new in _RESPELT.items()]
_CHINESE = sorted((word for word in SYNONYMS if not word.isascii()), key=len, reverse=True)
_WORD = pattern(r"§\S+|\^\S+", *_CHINESE, r"\d+(?:\.\d+)?", rf"(?u:[^\W\d_{HAN}]+)", f"[{HAN},;.。!?]")
_NUMBER_WORD = pattern(r"\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b")


@lru_cache(maxsize=8192)
def words_in(text: str, dimensions: frozenset[str] = frozenset()) -> tuple[str, ...]:
    """A measure in one of these dimensions is one word: "1 litre" is "§volume:1000:1"."""
    folded = fold(text)
    for measure in reversed(measures_in(folded)):
        written = folded[measure.start : measure.end]
        # The "9 in" of "9 in black" is no length.
        if measure.dimension in dimensions and not re.match(r"\S+ in [a-z]", folded[measure.start :]):
            number = re.match(r"[\d.]*", written)
            word = f" §{measure.dimension}:{measure.value:.6g}:{number[0] if number else ''} "
            folded = folded[: measure.start] + word + folded[measure.end :]
    folded = _NUMBER_WORD.sub(lambda found: str(number_in(found[0])), folded)
    for old, new in _RESPELLINGS:
        folded = old.sub(new, folded)
    return tuple(_stem(word) for word in _WORD.findall(folded))


def amount(word: str) -> float | None:
    """What a number or a measure comes to."""
    digits = word.split(":")[1] if word[0] == "§" else word
    return float(digits) if digits[0].isascii() and digits[0].isdigit() else None


def ranks(values: dict[str, tuple[str, ...]]) -> dict[str, float]:
    """Where an attribute's values lie from least to most, by their words. Empty if they have no order."""
    scales = [{word: float(place) for place, word in enumerate(scale)} for scale in SCALES]
    readers: list[Callable[[str], float | None]] = [amount, *(scale.get for scale in scales)]
    found = [
        {
            value: known[0]
            for value, words in values.items()
            if (known := [rank for word in words if (rank := rank_of(word)) is not None])
        }
        for rank_of in readers
    ]
    best = max(found, key=len)
    top = max(best.values(), default=0)
    whole = {value: top + 1 for value, words in values.items() if "full" in words}  # 60%, 80%, full size
    return best | whole if len(best) > 1 else {}


def _stem(word: str) -> str:
    if word in SYNONYMS or not word.isalpha() or not word.isascii():
        return "," if word in ";.。!?" else SYNONYMS.get(word, word)
    stem = EnglishStemmer().stemWord(word)
    return SYNONYMS.get(stem, stem)
