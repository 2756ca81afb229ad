import re
import unicodedata
from decimal import Decimal

from django.utils.translation import gettext as _

from agent.text import clean
from shop.imports.files.source import Cell
from shop.imports.problems import BadValue

COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
INVISIBLE = str.maketrans({"\xa0": " ", "\u202f": " ", "\r": "\n", "\ufeff": None, "\u200b": None})
SPREADSHEET_ERRORS = {"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!"}
ID_AS_NUMBER = re.compile(r"\d+\.0|\d[.,]\d+[eE]\+\d+")
NOT_IN_KEYWORDS = re.compile(r"[^\w%]|_")


def text_of(cell: Cell) -> str:
    if not isinstance(cell, str):
        return str(cell)
    if not (cell.isascii() and cell.isprintable()):
        cell = clean(COLOUR_CODE.sub("", cell)).replace("\r\n", "\n").translate(INVISIBLE)
        cell = unicodedata.normalize("NFC", cell)
    return cell.strip()


def parse_text(cell: Cell, limit: int) -> str:
    text = text_of(cell)
    if len(text) > limit:
        raise BadValue(_("has more than %s characters.") % limit)
    if text in SPREADSHEET_ERRORS:
        raise BadValue(_("is a spreadsheet's error, not a value."))
    return text


def parse_id(cell: Cell, limit: int) -> str:
    """An id stays as written, unless a spreadsheet made a number of it: 1042.0, 1.042E+03."""
    text = parse_text(cell, limit)
    if not ID_AS_NUMBER.fullmatch(text):
        return text
    digits, _e, exponent = text.replace(",", ".").upper().partition("E+")
    if exponent and int(exponent) > len(digits) - 2:
        raise BadValue(_("has lost digits in a spreadsheet. Format the column as text, and export it again."))
    number = Decimal(digits).scaleb(int(exponent or 0))
    return str(int(number)) if number == int(number) else text


def narrow(text: str) -> str:
    """Full-width letters, digits and brackets as their ordinary forms."""
    return unicodedata.normalize("NFKC", text)


def keyword(text: str) -> str:
    """Spelt so that "Order ID", "order_id" and "ＯＲＤＥＲ－ＩＤ" are the same."""
    return NOT_IN_KEYWORDS.sub("", narrow(text).casefold())
