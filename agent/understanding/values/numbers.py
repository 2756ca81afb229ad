"""Numbers in digits or in words, and the units that make one a measure."""

import re
from decimal import Decimal
from itertools import islice

from text_to_num import text2num

from agent.understanding.patterns import pattern

MAX_NUMBERS = 60

_NUMERAL = pattern(r"\d{1,64}")
_WORD = (
    "(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    "|(?:thir|four|fif|six|seven|eigh|nine)teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million)\b"
)
ENGLISH = rf"\b(?:a (?=hundred|thousand|million))?{_WORD}(?:(?: and |[ -]){_WORD}){{0,9}}"
CHINESE = "[一二两三四五六七八九十][零一二两三四五六七八九十百千万]{0,12}"

_DIGITS = str.maketrans("零〇一幺二三四五六七八九", "001123456789")
_SPELT = pattern(
    "(?:(?<=订单)|(?<=单号)|(?<=单号[是为: ]))(?!千万|万一|十分)"
    "[一二两三四五六七八九十][零〇一二两三四五六七八九]?[十百千万][零〇一二两三四五六七八九十百千万]{0,12}",
    "(?<![十百千万])[零〇一幺二三四五六七八九]{3,30}?(?=一[直下共起样]|[^零〇一幺二三四五六七八九十百千万]|$)",
)

UNIT = pattern(
    r" ?-?(?:%|(?:more|fewer|extra|days?|weeks?|months?|years?|hours?|hrs?|minutes?|mins?|times"
    r"|items?|units?|pieces?|pcs|pairs?"
    r"|packs?|[kmgt]b|k?g|grams?|kilos?|lbs?|oz|ml|l|lit(?:er|re)s?|[mck]m|inch(?:es)?|ft|feet|mah|[kmg]?hz|w"
    r"|watts?|mp|p|dpi|rpm|nits|lumens?|percent|points|miles|people|stars?)\b)",
    r" ?(?:个|件|只|双|台|条|套|张|本|次|天|周|年|月|日|岁|小时|分钟|寸|英寸|克|公斤|斤|毫|升|米|厘米|像素"
    r"|码|点|人|款|起|下|些|样|直|定|般)",
)


def with_few_numbers(text: str) -> str:
    """The text up to a limit of numbers: each costs a look around it, and a pasted table has thousands."""
    beyond = next(islice(_NUMERAL.finditer(text), MAX_NUMBERS, None), None)
    return text[: beyond.start()] if beyond else text


def with_spelt_digits(text: str) -> str:
    """Numbers that are read out digit by digit, "幺零四二", or that follow "订单" in any form, as digits."""

    def digits(spelt: re.Match[str]) -> str:
        if re.search("[十百千万]", spelt[0]):
            return str(number_in(spelt[0].replace("〇", "零")) or spelt[0])
        return spelt[0].translate(_DIGITS)

    return _SPELT.sub(digits, text)


def number_in(words: str) -> Decimal | None:
    """What "12", "fifteen hundred", "八千" or "1万2" stands for."""
    if words.isascii() and words.isdigit():
        return Decimal(words)
    try:
        if words.isascii():
            return Decimal(text2num(words.removeprefix("a "), "en"))
        import cn2an  # slow to import, and many shops never need it

        value = Decimal(str(cn2an.cn2an(words, "smart")))
    except (ValueError, LookupError):
        return None
    return value.to_integral_value() if value == value.to_integral_value() else value
