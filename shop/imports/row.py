from collections.abc import Callable, Mapping, Sequence
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from shop.imports import limits
from shop.imports.columns import Header
from shop.imports.context import Context
from shop.imports.files.source import NOT_CALCULATED, Cell
from shop.imports.problems import BadRow, BadValue, Problem, quoted
from shop.imports.values.currencies import CODES, currencies_meant_by, parse_currency
from shop.imports.values.dates import parse_date
from shop.imports.values.numbers import parse_number, unit_of
from shop.imports.values.texts import keyword, narrow, parse_id, parse_text, text_of

T = TypeVar("T")

NO_VALUE = {
    "",
    "-",
    "--",
    "—",
    "–",
    "/",
    "n/a",
    "na",
    "null",
    "none",
    "nan",
    "nat",
    "\\n",
    "无",
    "0000-00-00",
}
PIECES = {"", "x", "×", "pc", "pcs", "piece", "pieces", "unit", "units", "ea", "stk", "件", "个", "台", "套"}
FLAGS = {
    **dict.fromkeys(["true", "1", "yes", "y", "wahr", "ja", "vrai", "oui", "是"], True),
    **dict.fromkeys(["false", "0", "no", "n", "falsch", "nein", "faux", "non", "否"], False),
}
THOUSANDTH = Decimal("0.001")  # the finest amount that is stored


class Row:
    """Gives a row's cells as values, or raises `BadRow` with the line, the column and the cause."""

    def __init__(self, line: int, cells: Sequence[Cell], header: Header, context: Context) -> None:
        self.line, self.cells, self.header, self.context = line, cells, header, context
        self._by_field = {field: cells[i] for field, i in header.positions.items() if i < len(cells)}

    def has_column(self, field: str) -> bool:
        return field in self.header.positions

    def heading(self, field: str) -> str:
        return self.header.names[self.header.positions[field]] if self.has_column(field) else field

    def cell(self, field: str) -> Cell:
        return self._by_field.get(field, "")

    def has(self, field: str) -> bool:
        """Whether there is a value, rather than nothing or a word for nothing."""
        cell = self._by_field.get(field, "")
        return cell != "" and text_of(cell).lower() not in NO_VALUE

    def bad(self, field: str, message: str, option: str = "") -> BadRow:
        text = text_of(self.cell(field))
        said = f"{quoted(text)} {message}" if text else _("a value is needed.")
        return BadRow(Problem(said, self.line, self.heading(field), option))

    def text(self, field: str, limit: int = 500) -> str:
        return self._parse(field, parse_text, limit) if self._by_field.get(field, "") != "" else ""

    def identifier(self, field: str, limit: int) -> str:
        return self._parse(field, parse_id, limit) if self._by_field.get(field, "") != "" else ""

    def word(self, field: str) -> str:
        return keyword(self.text(field).removesuffix(".0"))

    def choice(self, field: str, meanings: Mapping[str, T]) -> T:
        if (word := self.word(field)) not in meanings:
            raise self.bad(
                field, _("is not one of: %s.") % ", ".join(map(str, dict.fromkeys(meanings.values())))
            )
        return meanings[word]

    def day(self, field: str) -> date:
        return self._parse(field, parse_date, self.context.date_order)

    def count(self, field: str, least: int = 0) -> int:
        number = self._parse(field, parse_number, self.context.decimals)
        if (
            not least <= number <= limits.UNITS
            or number % 1
            or unit_of(self.cell(field)).lower() not in PIECES
        ):
            message = _("is not a whole number from %(least)s to %(most)s.")
            raise self.bad(field, message % {"least": least, "most": limits.UNITS})
        return int(number)

    def currency(self, price: str) -> str:
        """As its own column says, or else the sign on the price or in its heading. Empty if none does."""
        usual = self.context.currency
        if self.has("currency"):
            if (code := self.cell("currency")) in CODES:
                return str(code)
            signs = currencies_meant_by(self._sign(price))
            hint = next(iter(signs)) if len(signs) == 1 else usual
            return self._parse("currency", lambda cell: parse_currency(text_of(cell), hint))
        sign = self._sign(price)
        return (
            self._parse(price, lambda _cell: parse_currency(sign, usual)) if currencies_meant_by(sign) else ""
        )

    def money(self, field: str, currency: str, *, either_sign: bool = False) -> Decimal:
        currency = currency or self.context.currency
        amount = self._parse(field, parse_number, self.context.decimals, currency)
        if (sign := self._sign(field)) and currency not in currencies_meant_by(sign):
            if not currencies_meant_by(sign):
                raise self.bad(field, _("is not a number."))
            raise self.bad(field, _("is not in the row's currency, %s.") % currency)
        if amount.copy_abs() > limits.AMOUNT or (amount < 0 and not either_sign):
            raise self.bad(field, _("is not an amount from 0 to %s.") % limits.AMOUNT)
        kept = amount.quantize(THOUSANDTH, ROUND_HALF_UP)
        if kept != amount:
            self.context.note(_("Amounts that were rounded to three decimals"))
        return kept or Decimal(0)

    def money_or_zero(self, field: str, currency: str, *, either_sign: bool = False) -> Decimal:
        if self.has_amount(field):
            return self.money(field, currency, either_sign=either_sign)
        return Decimal(0)

    def has_amount(self, field: str) -> bool:
        """The owner is told of a word such as "n/a", which may stand for an amount that was lost."""
        if self.has(field):
            return True
        if (word := text_of(self.cell(field))).strip("-—–/"):
            note = _("Cells of %(column)s that say %(word)s, and were taken as empty")
            self.context.note(note % {"column": quoted(self.heading(field)), "word": quoted(word.lower())})
        return False

    def percent(self, field: str) -> Decimal:
        number = abs(self._parse(field, parse_number, self.context.decimals))
        unit = unit_of(self.cell(field))
        if number > 100 or unit not in ("", "%"):
            raise self.bad(field, _("is not a percentage from 0 to 100."))
        if 0 < number <= 1 and not unit:
            raise self.bad(field, _("could be a percentage or a fraction. Write it with a percent sign."))
        return number

    def flag(self, field: str) -> bool | None:
        """None if the cell is empty."""
        if not self.has(field):
            return None
        if (said := self.yes_or_no(field)) is None:
            raise self.bad(field, _("is not one of: %s.") % "true, false")
        return said

    def yes_or_no(self, field: str) -> bool | None:
        """None for anything else, such as -1."""
        return FLAGS.get(narrow(self.text(field)).lower().removesuffix(".0").removesuffix("."))

    def others(self) -> dict[str, str]:
        """The cells of the columns that the layout does not name."""
        others = self.header.others.items()
        return {name: text_of(self.cells[i]) if i < len(self.cells) else "" for name, i in others}

    def _sign(self, field: str) -> str:
        return unit_of(self.cell(field)) or self.header.currencies.get(field, "")

    def _parse(self, field: str, parse: Callable[..., T], *arguments: Any) -> T:
        if (cell := self._by_field.get(field, "")) == NOT_CALCULATED:
            raise self.bad(field, _("is a formula with no result. Open the workbook, and save it again."))
        try:
            return parse(cell, *arguments)
        except BadValue as error:
            raise self.bad(field, str(error), error.option) from None
