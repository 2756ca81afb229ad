"""An address corrected in part: "same, just Suite 641", "the zip should be 10002", "门牌号改成502"."""

import re

from agent.understanding.patterns import HAN, fold, pattern
from agent.understanding.values import read_address
from agent.understanding.values.addresses import MAX_SEARCHED, POSTCODE, STREET, UNIT

_IS = (
    r"(?:[^\w不]|\b(?:number|no|code|is|it|s|its|which|should|must|needs?|be|to|actually|now|wrong|was)\b"
    r"|(?:\b(?:from|not) #?|不是)\w+\b){0,20}"
)
_NUMBER = r"(?P<new>[a-z]?\d{1,5}[a-z]?|[b-h])\b"
_UNIT = pattern(rf"(?<!not )(?<!from )(?<!of )(?P<kind>{UNIT}){_IS}{_NUMBER}")
_OLD_UNIT = pattern(rf"{UNIT}\.? ?#?\w+|#\w+")
_HOUSE = pattern(rf"\b(?:(?:house|street|building|door) (?:number|no\b)|(?:it'?s|at) number){_IS}{_NUMBER}")
_POSTCODE = pattern(rf"(?:\bzip|\bpost ?code|\bpostal|邮编|邮政编码){_IS}(?P<new>{POSTCODE}|\d{{4}}\b)")
_CITY = pattern(
    r"\b(?:city|town) (?:is|should be|to) (?!the same|wrong|right|correct|fine)"
    r"(?P<new>[a-z. ]+?)(?= not | and |,|\W*$)"
)
_STREET = pattern(rf"(?<!not )\b(?P<new>\d{{1,5}}[a-z]? (?:[a-z'.]+ ){{1,4}}{STREET})")
_DOOR = pattern(rf"(?:门牌|房间|房号|室号){_IS}(?P<new>[a-z]?\d{{1,5}})(?![\d号栋幢室楼单])")
_CHINESE_NUMBER = pattern(
    r"(?<!不是)(?<![\da-z])(?P<new>[a-z]?\d{1,5})(?P<kind>号楼|单元|[号栋幢室楼层座])(?![改换错写])"
)
_DISTRICT = pattern(rf"[是成为](?P<new>[{HAN}]{{2,4}}?(?P<kind>[市区县路街]))(?![{HAN}]*\d)")
_WORD = r"[a-z\d][\w'-]*"
_THIS_FOR_THAT = [
    pattern(rf"\b(?P<new>{_WORD} {STREET}),? (?:not|instead of) (?P<old>{_WORD} {STREET})"),
    pattern(rf"\b(?P<new>{_WORD}),? (?:not|instead of|rather than) (?P<old>{_WORD})"),
    pattern(rf"\bnot (?P<old>{_WORD}),? (?:but |it'?s )?(?P<new>{_WORD})"),
    pattern(rf"\b(?P<old>{_WORD}) (?:should (?:be|read)|to) (?P<new>{_WORD})\W*$"),
    pattern(rf"不是(?P<old>[\w{HAN}]{{1,20}}?),?而?是(?P<new>[\w{HAN}]+)"),
    pattern(
        rf"(?:^|[,把])(?P<old>[\w{HAN}]{{1,20}}?)[改换][成为](?P<new>[\w{HAN}]{{1,20}}?)(?:吧|就行|$|\W(?<![{HAN}]))"
    ),
]
_SAME = pattern(
    r"\bsame (?:city|town|zip)|\b(?:rest|else)\b|\b(?:just|only) the street|\bstreet (?:is|should)"
)


def amended(text: str, address: str) -> str | None:
    """The address with the parts that the text corrects. None if it corrects none, or is a whole address."""
    text = text[:MAX_SEARCHED]
    folded, new = fold(text), address

    def said(found: re.Match[str]) -> str:
        return text[slice(*found.span("new"))].strip()

    if _SAME.search(folded) and (found := _STREET.search(folded)):
        new = _put(new, _STREET, said(found), group="new")
    elif (whole := read_address(text)) and ("," in whole or not whole.isascii() or not _UNIT.search(folded)):
        return None
    if found := _UNIT.search(folded):
        unit = f"{found['kind'].capitalize()} {said(found).upper()}"
        new = _put(new, _OLD_UNIT, unit) if _OLD_UNIT.search(fold(new)) else _with_unit(new, unit)
    if found := _HOUSE.search(folded):
        new = _put(
            new, _STREET if _STREET.search(fold(new)) else pattern(r"\d+[a-z]?"), said(found), first_word=True
        )
    if found := _POSTCODE.search(folded):
        codes = [code for code in re.finditer(POSTCODE, fold(new), re.ASCII) if code.start()]
        start, end = codes[-1].span() if codes else (len(new), len(new))
        new = f"{new[:start].rstrip()} {said(found).upper()}{new[end:]}"
    if found := _CITY.search(folded):
        city = pattern(rf", ?(?!{UNIT})(?P<new>[a-z][a-z. ]*[a-z])(?=,|$| [a-z]*\d)")
        new = _put(new, city, said(found).title(), group="new")
    for found in _CHINESE_NUMBER.finditer(folded):
        kind = pattern(rf"[a-z]?\d+{found['kind']}(?!楼)")
        new = _put(new, kind, said(found) + found["kind"]) if kind.search(fold(new)) else new + found[0]
    if found := _DISTRICT.search(folded):
        new = _put(new, pattern(rf"(?:(?![省市区县])[{HAN}]){{2,4}}{found['kind']}"), said(found))
    if found := _DOOR.search(folded):
        new = _with_door(new, said(found), is_room="门牌" not in folded)
    for found in filter(None, (way.search(folded) for way in _THIS_FOR_THAT if new == address)):
        old = pattern(rf"(?<![a-z\d]){re.escape(found['old'])}(?![a-z\d])")
        if len(old.findall(fold(new))) == 1 and found["old"][0].isdigit() == found["new"][0].isdigit():
            new = _put(new, old, said(found))
    return new if address and new != address else None


def _put(
    address: str, where: re.Pattern[str], new: str, *, group: str | int = 0, first_word: bool = False
) -> str:
    if not (found := where.search(fold(address))):
        return address
    start, end = found.span(group)
    return address[:start] + new + address[start + len(found[0].split()[0]) if first_word else end :]


def _with_unit(address: str, unit: str) -> str:
    street = _STREET.search(fold(address))
    at = address.find(",", street.end() if street else 0)
    return f"{address}, {unit}" if at < 0 else f"{address[:at]}, {unit}{address[at:]}"


def _with_door(address: str, number: str, *, is_room: bool) -> str:
    """门牌号 is the street number, but people also call their flat's that: it is the one that it is like."""
    doors = list(re.finditer(r"\d+(?=室)" if is_room else r"\d+(?=室|号(?!楼))", address))
    if not doors:
        return f"{address}{number}室"
    door = min(reversed(doors), key=lambda found: abs(len(found[0]) - len(number)))
    return address[: door.start()] + number + address[door.end() :]
