"""The form's fields, as people type them."""

from collections.abc import Callable
from decimal import Decimal

from agent.understanding.phrasing import PUNCTUATION, fold, is_question, pattern
from agent.understanding.values import find_amounts, read_amount
from agent.understanding.values.numbers import CHINESE, ENGLISH, number_in

MAX_NAME = 100
MAX_YEARS = 70
MAX_SUM = 10**9

_NUMBER = rf"(\d{{1,3}}(?:\.\d\d?)?|{ENGLISH}|{CHINESE}|\ban?\b|半)"
_YEARS = pattern(rf"{_NUMBER}\+? ?(?:years?|yrs?|y\b|年)")
_MONTHS = pattern(rf"{_NUMBER}[ -]?(?:months?|mos?\b|(?:monthly )?(?:instal+ments|payments)|个多?月|期)")
_BARE = pattern(rf"(?:about |over |大概)?{_NUMBER}")
_HALF_YEAR = pattern(r"half a year|and a half|年半")
_NOTHING = pattern(
    r"(?:i (?:have|pay) )?(?:none|nothing|zero|no|nil|no (?:debts?|loans?))",
    r"我?(?:没有?|无|零)(?:负债|贷款|欠款)?",
)
_YEARLY = pattern(r"(?:a|per|/) ?(?:year|yr|annum)|yearly|annual|年薪|年收入|[一每]年")
_INCOME = r"income|earn|make|salary|收入|月薪|年薪|工资"
_DEBTS = r"debts?|repayments?|负债|还款|月供"
_OF_ANOTHER_FIELD = pattern(rf"(?:{_INCOME}|{_DEBTS})(?! (?:it|that))\D{{0,15}}$")
_INTRODUCTION = pattern(
    r"(?:(?:sorry|actually),? )?(?:my (?:full )?name is|i am|i'm|it'?s|我叫|我是|我的?(?:名字|姓名)[是叫])? ?"
)
_NOT_A_NAME = pattern(r"[\d@]|\b(?:i|my|you|the|want|order|refund|cancel|help|yes|no|ok)\b|订单|退款|取消|我")
_PHONE = pattern(r"\+?\(?\d[\d ().-]{5,22}\d")


def read_sum(text: str) -> Decimal | None:
    amount = Decimal(0) if _NOTHING.fullmatch(fold(text).strip(PUNCTUATION)) else read_amount(text)
    is_negative = fold(text).strip().startswith("-")
    return amount if amount is not None and amount < MAX_SUM and not is_negative else None


def read_monthly_sum(text: str) -> Decimal | None:
    amount = read_sum(text)
    return round(amount / 12, 2) if amount and _YEARLY.search(fold(text)) else amount


def spot_amount_wanted(text: str) -> str | None:
    wanted = (
        found for found in find_amounts(text) if not _OF_ANOTHER_FIELD.search(fold(text)[: found.start])
    )
    return next((text[found.start : found.end] for found in wanted), None)


def _named_sum(names: str) -> Callable[[str], str | None]:
    phrase = pattern(
        rf"(?:{names})(?! (?:it|that))[^\d,，]{{0,15}}(?:\d[\d,.]*[kw万千]?|{CHINESE})(?: ?(?:a|per) year)?"
    )
    return lambda text: found[0] if (found := phrase.search(fold(text))) else None


spot_income, spot_debts = _named_sum(_INCOME), _named_sum(_DEBTS)


def spot_months(text: str) -> str | None:
    found = _MONTHS.search(fold(text))
    return found[0] if found and found[1] not in ("a", "an") else None  # "5,000 a month" is an income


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


def read_name(text: str) -> str | None:
    text = " ".join(text.split())
    introduction = _INTRODUCTION.match(fold(text))
    name = text[introduction.end() if introduction else 0 :].strip(PUNCTUATION)
    is_name = (
        2 <= len(name) <= MAX_NAME and any(map(str.isalpha, name)) and not _NOT_A_NAME.search(fold(name))
    )
    return name if is_name and not is_question(text) else None


def read_phone(text: str) -> str | None:
    found = _PHONE.search(fold(text))
    return found[0] if found and 7 <= sum(map(str.isdigit, found[0])) <= 15 else None
