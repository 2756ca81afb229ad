import re
from dataclasses import dataclass
from decimal import Decimal

from agent.understanding.patterns import before, fold, pattern
from agent.understanding.values.emails import without_emails
from agent.understanding.values.numbers import CHINESE, ENGLISH, UNIT, number_in, with_few_numbers

_CURRENCIES = {
    "USD": pattern(r"us\$|\$|usd|dollars?|bucks?|美元|美金|刀"),
    "EUR": pattern("€|euros?|eur|欧元"),
    "GBP": pattern("£|gbp|pounds?|quid|英镑"),
    "CNY": pattern("¥|cny|rmb|yuan|人民币|块钱|块|元"),
}
_CURRENCY = "|".join(names.pattern for names in _CURRENCIES.values())
_AMOUNT = pattern(
    r"(?:(?P<sign>us\$|[$€£¥]|\b(?:usd|eur|gbp|cny|rmb)) ?|(?<![\w#/:])(?<!\d[.,]))"
    rf"(?:(?P<words>\d{{1,6}}(?:\.\d{{1,3}})?[百千万](?:[\d一二三四五六七八九][百千]?(?!\d)){{0,2}}"
    rf"|{CHINESE}|{ENGLISH})"
    r"|(?P<digits>\d{1,3}(?:[,.]\d{3}){1,4}(?:[.,]\d\d?)?|\d{1,12}(?:[.,]\d\d?)?)(?![.,]?\d)"
    r"|(?P<a>\ba(?= grand\b)))"
    r"(?P<scale>(?:k|w| ?grand| ?thousand| ?hundred| ?million)\b)?"
    rf"(?:多? ?(?P<currency>{_CURRENCY})(?![a-z])(?P<dimes>(?<=块)\d(?![\w.]))?|(?![a-z]))"
)
_SCALES = {"hundred": 100, "k": 1000, "grand": 1000, "thousand": 1000, "w": 10_000, "million": 1_000_000}
_LEADS = pattern(
    r"\b(?:under|below|over|above|around|about|within|between|up to|at most|at least|(?:less|more) than|max"
    r"|maximum"
    r"|budget|spend|paid|pay|charged|costs?|price|worth|borrow|loan|limit|credit|credit line|amount|income"
    r"|earn|salary)"
    r"(?: is| of| me|:)? ?$",
    r"(?:预算|不超过|不要超过|别超过|低于|少于|高于|最多|大概|大约|价格|价位|金额|额度|付了|花了|扣了|借|贷"
    r"|贷款|收入|月薪|年薪)[是在为有:]? ?$",
    r"< ?$",
)
# "about 1042" is more often an order.
_WEAK_LEAD = pattern(r"\b(?:what|how|asking|ask|question|news|update|is|was|it'?s|calling|writing) about $")
_TRAILS = pattern(
    r" ?(?:以内|以下|之内|以上|左右|上下|出头|内|的?预算|的?额度|(?:or less|or under|max|tops|budget)\b)"
)
_RANGE = pattern(r" ?(?:-|~|to|and|到|至) ?")
_WATTS = pattern(r"\d{2,4}w")  # where "1.5w" is 1.5万
_RESOLUTION = pattern("[2458]k", _WATTS.pattern)


@dataclass(frozen=True)
class Amount:
    value: Decimal
    start: int
    end: int
    currency: str | None = None  # an ISO code. "$" is given as USD and "¥" as CNY


def find_amounts(text: str) -> list[Amount]:
    """The numbers that are money, by their currency, their form or the words around them."""
    folded = with_few_numbers(without_emails(fold(text)))
    numbers = _numbers(folded)
    money = [_is_money(found, folded) for found in numbers]
    for index in range(1, len(numbers)):
        if _RANGE.fullmatch(folded, numbers[index - 1].end(), numbers[index].start()) and (
            folded[numbers[index - 1].end() : numbers[index].start()].strip() != "and"
            or "between" in before(folded, numbers[index - 1].start())
        ):
            money[index - 1] = money[index] = money[index - 1] or money[index]
    amounts = (_amount(found) for found, is_money in zip(numbers, money, strict=True) if is_money)
    return [amount for amount in amounts if amount]


def spot_amount(text: str) -> Decimal | None:
    return next((amount.value for amount in find_amounts(text)), None)


def read_amount(text: str) -> Decimal | None:
    """Also a bare number, if it is the only one."""
    if (value := spot_amount(text)) is not None:
        return value
    numbers = _numbers(without_emails(fold(text)))
    amount = _amount(numbers[0]) if len(numbers) == 1 else None
    return amount.value if amount else None


def _numbers(folded: str) -> list[re.Match[str]]:
    return [
        found for found in _AMOUNT.finditer(folded) if _currency(found) or not UNIT.match(folded, found.end())
    ]


def _is_money(found: re.Match[str], folded: str) -> bool:
    lead = before(folded, found.start())
    if _currency(found):
        return found[0] != "一块" or bool(_LEADS.search(lead))  # which also means "together"
    words = found["words"] or ""
    if words and len(words) == 1 and not found["scale"]:
        return False
    if _TRAILS.match(folded, found.end()) or (_LEADS.search(lead) and not _WEAK_LEAD.search(lead)):
        return words != "one" and not _WATTS.fullmatch(found[0])
    if found["scale"]:
        return not _RESOLUTION.fullmatch(found[0]) or found[0] == folded.strip()
    return any(big in words for big in ("百", "千", "万", "hundred", "thousand", "million"))


def _currency(found: re.Match[str]) -> str | None:
    named = found["sign"] or found["currency"]
    return (
        next((code for code, names in _CURRENCIES.items() if names.fullmatch(named)), None) if named else None
    )


def _amount(found: re.Match[str]) -> Amount | None:
    value = _decimal(found["digits"]) if found["digits"] else number_in(found["words"] or "1")
    if value is None:
        return None
    if found["scale"]:
        value = Decimal(int(value * _SCALES[found["scale"].strip()]))
    if found["dimes"]:
        value += Decimal(found["dimes"]) / 10
    return Amount(value, found.start(), found.end(), _currency(found))


def _decimal(digits: str) -> Decimal:
    """A mark before three digits groups thousands, whether it is a comma or a point."""
    *groups, last = re.split("[.,]", digits)
    return Decimal(f"{''.join(groups)}.{last}" if groups and len(last) < 3 else "".join([*groups, last]))
