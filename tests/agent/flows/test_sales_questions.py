from datetime import date

import pytest

from agent.flows.sales import periods
from agent.flows.sales.periods import Period
from agent.flows.sales.question import CannotAnswer, query_of
from tests.agent.understanding.shoppers import table

TODAY = date(2026, 8, 20)
SPAN = Period(date(2024, 1, 1), TODAY)


def reading(*questions, span=SPAN):
    query = None
    for question in questions:
        query = query_of(question, query, TODAY, span, ["Kitchen", "家电"])
    against = query["against"] if isinstance(query["against"], str) else query["against"][0]
    parts = [*query["period"], query["measure"], query["by"], query["top"], query["lowest"] and "lowest"]
    return " ".join(
        map(
            str, filter(None, [*parts, query["category"], query["currency"], against != "period" and against])
        )
    )


@pytest.mark.parametrize(
    ("question", "expected"),
    table("""
    Analyse Q2 sales | 分析一下第二季度的销售数据 -> 2026-04-01 2026-06-30 revenue
    how did the 2nd quarter go -> 2026-04-01 2026-06-30 revenue
    top five products last month | 上个月销售额前五的商品 -> 2026-07-01 2026-07-31 revenue product 5
    5 best sellers in july -> 2026-07-01 2026-07-31 revenue product 5
    refund rate by category this year | 今年各品类的退款率 -> 2026-01-01 2026-12-31 refund_rate category
    Q4 sales | 四季度销售额 | sales in Q4 2025 | 去年第四季度的销售额 -> 2025-10-01 2025-12-31 revenue
    units by week, Jan to March 2025 | 2025年1月到3月每周销量 -> 2025-01-01 2025-03-31 units week
    orders in the last 7 days | 最近七天的订单数 -> 2026-08-14 2026-08-20 orders
    sales in the last 3 months | 近3个月销售额 -> 2026-05-21 2026-08-20 revenue
    revenue last quarter | 上一季度销售额 | 上季度营收 -> 2026-04-01 2026-06-30 revenue
    monthly sales H1 2025 | 2025年上半年按月销售额 -> 2025-01-01 2025-06-30 revenue month
    sales 2026-04-01 to 2026-04-15 | 2026年4月1日至2026年4月15日销售额 -> 2026-04-01 2026-04-15 revenue
    average order in 2025-11 | 2025年11月客单价 -> 2025-11-01 2025-11-30 average_order
    worst 3 products last week | 上周最差的3个商品 -> 2026-08-10 2026-08-16 revenue product 3 lowest
    top 3 categories yesterday | 昨天前三的品类 -> 2026-08-19 2026-08-19 revenue category 3
    kitchen sales in May, in EUR -> 2026-05-01 2026-05-31 revenue Kitchen EUR
    Q2 sales compared with last year | 第二季度销售额同比 -> 2026-04-01 2026-06-30 revenue year
    June vs March sales | sales in June compared to March -> 2026-06-01 2026-06-30 revenue 2026-03-01
    Q2 sales > by category | 二季度销售 > 按品类看看 -> 2026-04-01 2026-06-30 revenue category
    top 5 products Q2 2024 > and Q1? -> 2024-01-01 2024-03-31 revenue product 5
    2024年二季度前五的商品 > 那一季度呢 -> 2024-01-01 2024-03-31 revenue product 5
    top 5 products in Q2 > by units > the quarter before -> 2026-01-01 2026-03-31 units product 5
    top 5 products in Q2 > by month -> 2026-04-01 2026-06-30 revenue month
    top 5 products in Q2 > refund rate this year -> 2026-01-01 2026-12-31 refund_rate
    """),
)
def test_a_question_becomes_a_query(question, expected):
    assert reading(*question.split(" > ")) == expected


def test_a_quarter_with_no_year_is_the_latest_that_has_sales():
    assert reading("Q2 sales", span=Period(date(2011, 1, 4), date(2011, 6, 30))).startswith("2011-04-01")


@pytest.mark.parametrize(
    "question",
    [
        "hello",
        "Q7 sales",
        "sales on 2026-02-30",
        "13月销售额",
        "profit in Q2",
        "按国家看销售额",
        "last 999 years",
    ],
)
def test_what_it_cannot_answer_is_not_answered_with_something_else(question):
    with pytest.raises(CannotAnswer):
        reading(question)


def test_a_period_that_is_not_over_is_compared_with_as_many_days():
    quarter = Period(date(2026, 7, 1), date(2026, 9, 30))

    assert periods.compared(quarter, TODAY, year_on_year=False) == (
        (date(2026, 7, 1), TODAY),
        (date(2026, 4, 1), date(2026, 5, 21)),
    )
