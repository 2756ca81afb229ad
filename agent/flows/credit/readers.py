"""The form's fields, as people type them."""

import re
from collections.abc import Callable
from decimal import Decimal

from agent.flows.credit.rates import ANY_PERIOD, monthly, split_period
from agent.flows.credit.state import Rate
from agent.understanding.patterns import PUNCTUATION, fold, pattern
from agent.understanding.values import find_amounts, read_address, read_amount, spot_address
from agent.understanding.values.numbers import CHINESE, ENGLISH, number_in

MAX_YEARS = 70
MAX_SUM = 10**9

_NUMBER = rf"(\d{{1,3}}(?:\.\d\d?)?|{ENGLISH}|{CHINESE}|\ban?\b|半)"
_YEARS = pattern(rf"{_NUMBER}\+? ?(?:years?|yrs?|y\b|年)")
_MONTHS = pattern(rf"{_NUMBER}[ -]?(?:months?|mos?\b|(?:monthly )?(?:instal+ments|payments)|个多?月|期)")
_BARE = pattern(rf"(?:about |over |大概)?{_NUMBER}")
_HALF_YEAR = pattern(r"half a year|and a half|年半")
_NOTHING = pattern(
    r"(?:i (?:have|pay) )?(?:none|nothing|zero|no|nil|no (?:other )?(?:debts?|loans?))",
    r"我?(?:没有?|无|零)(?:其他)?(?:负债|贷款|欠款|还款)?",
)
_INCOME = r"\b(?:income|earn\w*|make|making|salary|wages?|get paid|take home)"
_INCOME += "|收入|[月年周日]薪|工资|[挣赚]|[月年]入"
_DEBTS = r"\b(?:debts?|repay\w*|other loans?)|负债|还款|月供|还贷"
_OF_ANOTHER_FIELD = pattern(
    rf"(?:{_INCOME}|{_DEBTS})(?! (?:it|that))[^\d,]{{0,15}}$", rf"(?:{ANY_PERIOD}) ?$"
)
_RECURS = pattern(rf" ?(?:{ANY_PERIOD})")
_NO_DEBTS = pattern(r"\bno (?:other )?(?:debts?|loans?)\b|(?:没有?|无)(?:其他)?(?:负债|贷款|欠款|还款)")
_WORKED = pattern(
    rf"(?:\b(?:employed|work\w*|job|freelanc\w+|retired)\b[^,.;\d]{{0,25}}?"
    r"|(?:工作|上班|干|做|工龄)了?)"
    rf"({_YEARS.pattern}半?|{_MONTHS.pattern})"
)
_HOUSING = pattern(
    r"\b(?:i|we)(?: am|'m| are)? (?:rent(?:ing)?|own(?= (?:my|our|a|the) (?:home|house|flat)))\b",
    r"租房|租的",
)
_EMPLOYMENT = pattern(
    r"(?<!not )\b(?:self[- ]employed|(?:un)?employed|freelancer?|retired|(?:full|part)-time)\b",
    r"(?<![不没])(?:上班|在职|个体|自由职业|退休)",
)
_NAMED_PHONE = pattern(r"(?:\b(?:phone|mobile|cell|tel|call me)|电话|手机)\D{0,14}$")
_PHONE = pattern(r"\+?\(?\d[\d ().-]{5,22}\d")


def read_sum(text: str) -> Decimal | None:
    amount = Decimal(0) if _NOTHING.fullmatch(fold(text).strip(PUNCTUATION)) else read_amount(text)
    is_negative = fold(text).strip().startswith("-")
    return amount if amount is not None and amount < MAX_SUM and not is_negative else None


def read_rate(text: str) -> Decimal | Rate | None:
    """A monthly sum, or one for another period, which `validate` converts and says so."""
    period, rest = split_period(text)
    amount = read_sum(rest)
    if not amount or period == "month":
        return amount
    return Rate(amount=amount, period=period) if monthly(amount, period) else None


def spot_amount_wanted(text: str) -> str | None:
    folded = fold(text)
    wanted = (
        found
        for found in find_amounts(text)
        if not (_OF_ANOTHER_FIELD.search(folded[: found.start]) or _RECURS.match(folded, found.end))
    )
    return next((text[found.start : found.end] for found in wanted), None)


def _named_sum(names: str) -> Callable[[str], str | None]:
    phrase = pattern(
        rf"(?:(?:{ANY_PERIOD}) ?[能才大概]{{0,2}})?(?:{names})(?! (?:it|that))"
        rf"(?:{ANY_PERIOD}|[^\d,，]){{0,15}}?"
        rf"(?:\d(?:[\d,.]*\d)?(?:[kw]\b|[万千]\d?)?|(?!{ANY_PERIOD}){CHINESE})"
        rf"(?: ?(?:dollars|bucks|euros|pounds|[块元]))?(?: ?(?:{ANY_PERIOD}))?"
    )
    return lambda text: found[0] if (found := phrase.search(fold(text))) else None


spot_income, _spot_repayments = _named_sum(_INCOME), _named_sum(_DEBTS)


def spot_debts(text: str) -> str | None:
    return found[0] if (found := _NO_DEBTS.search(fold(text))) else _spot_repayments(text)


def spot_months(text: str) -> str | None:
    found = _MONTHS.search(_WORKED.sub(" ", fold(text)))
    # "5,000 a month" is an income.
    return found[0] if found and found[1] not in ("a", "an", "一", "半") else None


def spot_years(text: str) -> str | None:
    return found[1] if (found := _WORKED.search(fold(text))) else None


def spot_housing(text: str) -> str | None:
    return found[0] if (found := _HOUSING.search(fold(text))) else None


def spot_employment(text: str) -> str | None:
    return found[0] if (found := _EMPLOYMENT.search(fold(text))) else None


def spot_phone(text: str) -> str | None:
    """One that is called a phone number, or is too long for a sum and not called an order's."""
    folded = fold(text)
    for found in _PHONE.finditer(folded):
        lead = folded[: found.start()]
        is_long = sum(map(str.isdigit, found[0])) >= 10 and not re.search(
            r"(?:order|订单|单号|#)\D{0,10}$", lead
        )
        if (is_long or _NAMED_PHONE.search(lead)) and read_phone(found[0]):
            return found[0]
    return None


def spot_home(text: str) -> str | None:
    return spot_address(_without_other_answers(text))


def read_home(text: str) -> str | None:
    return read_address(_without_other_answers(text).strip(PUNCTUATION))


def _without_other_answers(text: str) -> str:
    """So that "and I rent" does not become a line of the address."""
    others = (spot(text) for spot in (spot_phone, spot_housing, spot_employment, spot_income, spot_debts))
    for words in filter(None, others):
        text = re.sub(
            rf"(?i)(?:\b(?:and|i am|i'?m|i|my|phone|is) |电话|手机号?|我)*{re.escape(words)}", "。", text
        )
    return text


def read_months(text: str) -> int | None:
    years = read_years(text, bare_is_months=True)
    return None if years is None else round(years * 12)


def read_years(text: str, *, bare_is_months: bool = False) -> Decimal | None:
    folded = fold(text).strip(PUNCTUATION)
    years, months = _YEARS.search(_HALF_YEAR.sub("年", folded)), _MONTHS.search(folded)
    if bare := _BARE.fullmatch(folded):
        years, months = (None, bare) if bare_is_months else (bare, None)
    half = Decimal("0.5") if _HALF_YEAR.search(folded) else None
    if not (years or months or half):
        return None
    total = (_count(years[1]) if years else 0) + (_count(months[1]) / 12 if months else 0) + (half or 0)
    return round(Decimal(total), 2) if total <= MAX_YEARS else None


def _count(words: str) -> Decimal:
    known = {"a": Decimal(1), "an": Decimal(1), "半": Decimal("0.5")}
    return known.get(words) or (Decimal(words) if "." in words else number_in(words)) or Decimal(0)


def read_phone(text: str) -> str | None:
    found = _PHONE.search(fold(text))
    return found[0] if found and 7 <= sum(map(str.isdigit, found[0])) <= 15 else None
