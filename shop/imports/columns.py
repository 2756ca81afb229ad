"""Which of a layout's fields each column of a file holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from shop.imports.problems import quoted
from shop.imports.values.currencies import currencies_meant_by
from shop.imports.values.texts import keyword, narrow, text_of

WITH_UNIT = re.compile(r"(?P<name>.+?) ?(?:[(\[](?P<unit>.+)[)\]]|(?P<sign>[%$€£¥]|(?<=[ _])[A-Za-z]{3}))")


@dataclass(frozen=True)
class Column:
    name: str
    aliases: str = ""  # between commas, best first
    required: bool = False
    holds: str = "text"  # or "money", "count", "date"


@dataclass
class Header:
    names: tuple[str, ...]
    positions: dict[str, int] = field(default_factory=dict)
    currencies: dict[str, str] = field(default_factory=dict)  # from a name like "Price (EUR)"
    others: dict[str, int] = field(default_factory=dict)  # by their names in lower case
    missing: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


def match_header(cells: Sequence[object], columns: Sequence[Column]) -> Header:
    header = Header(tuple(text_of(str(cell)) for cell in cells))
    keywords = [keyword(name) for name in header.names]
    for column in columns:
        if not _match_name(header, keywords, column) and not _match_name_with_unit(header, column):
            header.missing += [column.name] if column.required else []
    taken = set(header.positions.values())
    for position, name in enumerate(header.names):
        if name and position not in taken:
            header.others[_unused(name.lower(), header.others)] = position
    return header


def _spellings(column: Column) -> list[str]:
    return [keyword(name) for name in (column.name, *column.aliases.split(",")) if name]


def _match_name(header: Header, keywords: list[str], column: Column) -> bool:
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
            return True
    return False


def _match_name_with_unit(header: Header, column: Column) -> bool:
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
        header.positions[column.name] = position
        return True
    return False


def _unused(name: str, taken: dict[str, int]) -> str:
    return f"{name} ({len(taken) + 1})" if name in taken else name
