"""Which of a layout's fields each column of a file holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from shop.imports.problems import quoted
from shop.imports.values.currencies import currencies_meant_by
from shop.imports.values.texts import keyword, narrow, text_of

WITH_UNIT = re.compile(r"(?P<name>.+?) ?(?:[(\[](?P<unit>.+)[)\]]|(?P<sign>[%$€£¥]|(?<=[ _])[A-Za-z]{3}))")
# Units that change what a number means.
SCALE = re.compile(
    r"(?i)%|‰|\b(?:per ?cent|pct|cents?|ct|pence|p|[kt]|[kt](?:usd|eur|gbp)|thousands?|millions?|mn|000s?"
    r"|dozens?|doz|kg|lbs?)\b|[分角千万打折]"
)


@dataclass(frozen=True)
class Column:
    name: str
    aliases: str = ""  # between commas, best first
    required: bool = False
    holds: str = "text"  # or "money", "count", "rate", "date"
    unless: str = ""  # another field that makes this one needless
    chosen: str | None = None  # the heading that the owner gave it; empty if they said that there is none


@dataclass
class Header:
    names: tuple[str, ...]
    positions: dict[str, int] = field(default_factory=dict)
    currencies: dict[str, str] = field(default_factory=dict)  # from a name like "Price (EUR)"
    others: dict[str, int] = field(default_factory=dict)  # by their names in lower case
    missing: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    was_chosen: bool = False


def match_header(cells: Sequence[object], columns: Sequence[Column]) -> Header:
    header = Header(tuple(text_of(str(cell)) for cell in cells))
    keywords = [keyword(name) for name in header.names]
    for column in columns:
        if column.chosen:
            _match_chosen(header, column)
    for column in columns:
        if column.chosen is None:
            _match_name(header, keywords, column)
    for column in columns:
        if column.chosen is None and column.name not in header.positions:
            _match_name_with_unit(header, column)
    header.missing = [
        column.name
        for column in columns
        if column.name not in header.positions
        and (column.chosen or (column.required and column.unless not in header.positions))
    ]
    taken = set(header.positions.values())
    for position, name in enumerate(header.names):
        if name and position not in taken:
            header.others[_unused(name.lower(), header.others)] = position
    return header


def _spellings(column: Column) -> list[str]:
    return [keyword(name) for name in (column.name, *column.aliases.split(",")) if name]


def _match_chosen(header: Header, column: Column) -> None:
    wanted = text_of(column.chosen or "").casefold()
    for position, name in enumerate(header.names):
        if name.casefold() == wanted:
            header.positions[column.name], header.was_chosen = position, True
            parts = WITH_UNIT.fullmatch(narrow(name[:100]))
            if parts and currencies_meant_by(unit := parts["unit"] or parts["sign"]):
                header.currencies[column.name] = unit
            return


def _match_name(header: Header, keywords: list[str], column: Column) -> None:
    for spelling in _spellings(column):
        found = [
            i for i, word in enumerate(keywords) if word == spelling and i not in header.positions.values()
        ]
        if len(found) > 1:
            header.faults.append(_("there are two columns named %s.") % quoted(header.names[found[0]]))
        if found:
            header.positions[column.name] = found[0]
            if sign := re.search("[$€£¥￥]", header.names[found[0]]):
                header.currencies[column.name] = sign[0]
            return


def _match_name_with_unit(header: Header, column: Column) -> None:
    spellings = _spellings(column)
    for position, name in enumerate(header.names):
        parts = WITH_UNIT.fullmatch(narrow(name[:100]))
        if not parts or keyword(parts["name"]) not in spellings or position in header.positions.values():
            continue
        unit = parts["unit"] or parts["sign"]
        if column.holds == "money" and currencies_meant_by(unit):
            header.currencies[column.name] = unit
        elif column.holds == "text" or (parts["sign"] and unit != "%"):
            continue
        elif column.holds == "money":  # such as cents or percent
            message = _("%(name)s must hold amounts of money. If it does, name it %(plain)s.")
            header.faults.append(message % {"name": quoted(name), "plain": column.name})
        elif column.holds == "count" and SCALE.search(unit):
            message = _("%(name)s must count single pieces. If it does, name it %(plain)s.")
            header.faults.append(message % {"name": quoted(name), "plain": column.name})
        header.positions[column.name] = position
        return


def _unused(name: str, taken: dict[str, int]) -> str:
    return f"{name} ({len(taken) + 1})" if name in taken else name
