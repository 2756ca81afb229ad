"""From an operator's words to a typed query. Nothing else reaches the database."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Literal, TypedDict, TypeVar

from babel.numbers import is_currency

from agent.flows.sales import periods, replies
from agent.flows.sales.periods import DAY, NUMBER, Period
from agent.ports.sales import Grouping
from agent.understanding.patterns import fold, pattern
from agent.understanding.values.numbers import number_in
from agent.wording import Text

T = TypeVar("T")
Measure = Literal["revenue", "units", "orders", "average_order", "refunded", "refund_rate"]

MAX_TOP = 100
DEFAULT_DAYS = 30
YEARS = range(1970, 2100)

MEASURES: dict[Measure, re.Pattern[str]] = {
    "refund_rate": pattern(
        r"(?:refund|return)s? (?:rate|ratio|percent\w*)|rate of (?:refund|return)", "退[款货]率"
    ),
    "refunded": pattern(r"\brefund|\breturn(?:s|ed)\b", "退[款货]"),
    "average_order": pattern(r"average (?:order|basket)|\baov\b", "客单价|平均订单"),
    "units": pattern(
        r"\bunits?\b|\bquantit|\bvolume|\bpieces|how many (?:items|products)", "销量|件数|多少件|销售量"
    ),
    "orders": pattern(r"\borders\b|order count", "订单[数量]|多少[个笔]?订?单|单量"),
    "revenue": pattern(
        r"\brevenue|\bsales?\b|\bturnover|\bsell\b|\bsold\b|\bincome", "销售|营收|收入|营业额|业绩|卖"
    ),
}
GROUPINGS: dict[Grouping, re.Pattern[str]] = {
    "month": pattern(r"\b(?:by|per|each) month|\bmonthly", "[按每逐各]个?月|月度"),
    "week": pattern(r"\b(?:by|per|each) week|\bweekly", "[按每逐各]周"),
    "day": pattern(r"\b(?:by|per|each) day|\bdaily", "[按每逐各][天日]"),
    "product": pattern(
        r"\b(?:by|per|each|top|which|what) (?:\w+ )?(?:product|item|sku)(?!\w* categor)|sell(?:ers?|ing)\b"
    ),
    "category": pattern(r"\bcategor", "品类|类别|分类|类目"),
}
_PRODUCTS = pattern(r"\b(?:product|item|sku)s?\b", "商品|产品|单品|畅销|滞销|最好卖")
_TOP = pattern(
    rf"\b(?:top|bottom|best|worst) ?({NUMBER})(?!\d)",
    rf"\b({NUMBER}) (?:best|worst|most|least)",
    rf"(?:前|后|倒数|[好高多差低少]的) ?({NUMBER})(?![\d年月季天周]|个[月季])",
)
_RANKED = pattern(r"\b(?:top|best|most|highest)\b", "最[好高多]|畅销|排[名行]")
_LOWEST = pattern(r"\b(?:bottom|worst|least|lowest)\b", rf"最[差低少]|滞销|倒数|后 ?(?:{NUMBER})")
_ANALYSE = pattern(
    r"\banaly|\breport|\bsummar|\boverview|how (?:did|are|were|was|is)\b", "分析|报告|报表|概况|总结|怎么样"
)
_REFINING = pattern(r"^(?:and|now|only|just|but|same|(?:what|how) about)\b|\binstead\b", "^[那再只换改]|呢")
_COMPARING = r"\b(?:compared? (?:it |that )?(?:to|with)|vs\.?|versus|against|than) (?:the )?"
_YEAR_ON_YEAR = pattern(
    rf"{_COMPARING}(?:same \w+ )?(?:last year|a year (?:ago|earlier))|year[ -]o(?:n|ver)[ -]year|\byoy\b",
    "同比|[和与跟比]去年(?:同期)?|去年同期",
)
_AGAINST = pattern(rf"{_COMPARING}(.*)", "(?:对比|相比于|[和与跟](?=.*比))(.*)")
_EARLIER = pattern(r"(?:period|quarter|month|week|year|one) before|previous (?:period|one)", "上一?期|前一期")
_EVERYTHING = pattern(r"all (?:categories|currencies)|\beverything", "(?:所有|全部)(?:品类|类别|分类|币种)")
_NOT_KEPT = pattern(
    r"\b(?:profit|margin|cost|countr|region|cit(?:y|ies)|customer|channel|forecast|predict|conversion)\w*",
    "利润|毛利|成本|国家|地区|城市|客户|顾客|渠道|预测|转化率",
)


class Query(TypedDict):
    measure: Measure
    by: Grouping | None
    period: Sequence[date]  # the first and the last day
    against: Sequence[date] | Literal["period", "year"]
    top: int | None
    lowest: bool
    category: str
    currency: str


class CannotAnswer(Exception):
    def __init__(self, why: Text) -> None:
        self.why = why


def query_of(
    words: str, earlier: Query | None, today: date, span: Period | None, categories: list[str]
) -> Query:
    text = fold(words)
    category = next((name for name in sorted(categories, key=len, reverse=True) if _names(text, name)), "")
    text = text.replace(fold(category), " ") if category else text
    if missing := _NOT_KEPT.search(text):
        raise CannotAnswer(replies.NOT_KEPT(what=missing[0]))
    given = _when(text, earlier, today, span) | _what(text, category)
    if currency := next(
        (code for code in re.findall("[A-Z]{3}", words) if _is_a_currency(code, words)), None
    ):
        given["currency"] = currency
    if not given and not _ANALYSE.search(text):
        raise CannotAnswer(replies.HELP())

    stands_alone = "period" in given and (given.keys() & {"measure", "by", "top"} or _ANALYSE.search(text))
    fresh: dict[str, object] = {
        "measure": "revenue",
        "by": None,
        "against": "period",
        "top": None,
        "lowest": False,
    }
    fresh |= {"category": "", "currency": "", "period": [today - (DEFAULT_DAYS - 1) * DAY, today]}
    kept = dict(earlier) if earlier and (_REFINING.search(text) or not stands_alone) else {}
    if given.get("by", kept.get("by")) != kept.get("by"):
        kept |= {"top": None, "lowest": False}
    if "period" in given and not isinstance(kept.get("against"), str):
        kept.pop("against", None)
    query = fresh | kept | given
    return Query(**query | {"by": query["by"] or ("product" if query["top"] else None)})  # type: ignore[typeddict-item]


def _when(text: str, earlier: Query | None, today: date, span: Period | None) -> dict[str, object]:
    given: dict[str, object] = {}
    near = Period(*earlier["period"]) if earlier else None
    other = ""
    if _YEAR_ON_YEAR.search(text):
        text, given["against"] = _YEAR_ON_YEAR.sub(" ", text), "year"
    elif against := _AGAINST.search(text):
        text, other, given["against"] = text[: against.start()], against[1] or against[2] or "", "period"
    try:
        period = periods.period_in(text, today, span, near if _REFINING.search(text) else None)
        second = None if _EARLIER.search(other) else periods.period_in(other, today, span, period or near)
        if not period and near and _EARLIER.search(text):
            period = periods.before(near)
        if any(day.year not in YEARS for day in [*(period or ()), *(second or ())]):
            raise ValueError(period)
    except (ValueError, OverflowError):
        raise CannotAnswer(replies.NO_SUCH_PERIOD()) from None
    if second and (period or near):
        given["against"] = list(second)
    elif second:
        period = second
    return given | ({"period": list(period)} if period else {})


def _what(text: str, category: str) -> dict[str, object]:
    given: dict[str, object] = {"category": category} if category else {}
    if _EVERYTHING.search(text):
        text, given = _EVERYTHING.sub(" ", text), {"category": "", "currency": ""}
    if measure := _first(MEASURES, text):
        given["measure"] = measure
    by = _first(GROUPINGS, text)
    if by := (None if category and by == "category" else by) or (
        "product" if _PRODUCTS.search(text) else None
    ):
        given["by"] = by
    top = _TOP.search(text)
    if top or _LOWEST.search(text) or _RANKED.search(text):
        count = int(number_in(next(filter(None, top.groups()))) or 0) if top else 0
        given |= {"top": min(count, MAX_TOP) or 10, "lowest": bool(_LOWEST.search(text))}
    return given


def _first(patterns: Mapping[T, re.Pattern[str]], text: str) -> T | None:
    return next((name for name, words in patterns.items() if words.search(text)), None)


def _names(text: str, category: str) -> bool:
    return bool(re.search(rf"(?<![a-z0-9]){re.escape(fold(category))}(?![a-z0-9])", text))


def _is_a_currency(code: str, words: str) -> bool:
    return is_currency(code) and code not in ("TOP", "ALL") and not words.isupper()
