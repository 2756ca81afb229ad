from functools import cache, lru_cache

from babel.numbers import get_currency_symbol, list_currencies
from django.utils.translation import gettext as _

from shop.imports.problems import BadValue
from shop.imports.values.texts import narrow

CODES = frozenset(list_currencies())
DOLLARS = "USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP BRL"
# Beside the signs that Babel knows for English.
SIGNS = {
    "$": DOLLARS, "DOLLAR": DOLLARS, "DOLLARS": DOLLARS, "US$": "USD", "C$": "CAD", "AU$": "AUD", "S$": "SGD",
    "¥": "CNY JPY", "RMB": "CNY", "YUAN": "CNY", "元": "CNY", "人民币": "CNY", "円": "JPY", "日元": "JPY",
    "美元": "USD", "欧元": "EUR", "英镑": "GBP", "港币": "HKD", "港元": "HKD", "EURO": "EUR", "EUROS": "EUR",
    "KR": "SEK NOK DKK ISK", "FR": "CHF", "ZŁ": "PLN", "KČ": "CZK", "₽": "RUB", "₺": "TRY", "฿": "THB",
    "RS": "INR PKR LKR", "RM": "MYR", "RP": "IDR",
}  # fmt: skip


@cache
def _signs() -> dict[str, frozenset[str]]:
    signs = {get_currency_symbol(code, "en").upper(): code for code in CODES} | {c: c for c in CODES} | SIGNS
    return {sign: frozenset(codes.split()) for sign, codes in signs.items()}


@lru_cache(maxsize=256)
def currencies_meant_by(sign: str) -> frozenset[str]:
    """Empty if it is neither a currency's code nor its sign."""
    return _signs().get(narrow(sign).strip(" .").upper(), frozenset())


def parse_currency(sign: str, usual: str) -> str:
    meant = currencies_meant_by(sign)
    if not meant:
        raise BadValue(_("is not a currency. Use a code such as USD."))
    if len(meant) > 1 and usual not in meant:
        raise BadValue(_("could be in any of %s.") % ", ".join(sorted(meant)), "currency")
    return usual if usual in meant else next(iter(meant))
