from datetime import date

import pytest

from agent.flows.sales import periods
from agent.flows.sales.periods import Period
from agent.flows.sales.query import CannotAnswer, completed
from agent.flows.sales.question import query_of

TODAY = date(2026, 8, 20)
SPAN = Period(date(2024, 1, 1), TODAY)
NAMES = [
    "Red Mug",
    "I Love London Mug",
    "Desk Lamp",
    "Set of 3 Cake Tins",
    "Best Dad Apron",
    "每日坚果",
    "幼猫粮",
]


class Shop:
    def categories(self):
        return ["Kitchen", "家电"]

    def currencies(self):
        return ["USD", "EUR"]

    def products(self):
        return [(f"SKU-{n}", name) for n, name in enumerate(NAMES)]


def table(rows):
    pairs = (line.strip().split(" -> ") for line in rows.strip().splitlines())
    return [(text, expected) for texts, expected in pairs for text in texts.split(" | ")]


def reading(*questions, span=SPAN):
    query = None
    for question in questions:
        query = query_of(question, query, TODAY, span, Shop())
    against = query["against"] if isinstance(query["against"], str) else query["against"][0]
    parts = [*query["period"], query["measure"], *query["also"], query["by"], query["top"]]
    parts += [query["lowest"] and "lowest", *map(named, query["only"])]
    parts += [f"-{part}" for part in [*map(named, query["without"]), *(days[0] for days in query["skipped"])]]
    parts += [
        query["cancelled"],
        query["with_tax"] and "+tax",
        query["currency"],
        against != "period" and against,
    ]
    return " ".join(map(str, filter(None, parts)))


def named(goods):
    return "/".join(goods["examples"]) or goods["words"]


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
    sales 1-15 march | revnue between mar 1st and 15 | 3月1日到15号的销售额 -> 2026-03-01 2026-03-15 revenue
    sales from dec 20 to jan 5 | 12月20日至1月5日销售额 -> 2025-12-20 2026-01-05 revenue
    last week of june | 6月最后一周 | 24/06/2026 to 30/06/2026 -> 2026-06-24 2026-06-30 revenue
    orders since March | orders after feb | 3月以来的订单数 -> 2026-03-01 2026-08-20 orders
    sales before 2025 | 2025年之前的销售额 -> 2024-01-01 2024-12-31 revenue
    jan-feb | jan to feb broken down | 1-2月 -> 2026-01-01 2026-02-28 revenue
    jan and feb | 一月和二月 -> 2026-01-01 2026-02-28 revenue
    Q1 excluding feb | 除了二月以外一季度的销售额 -> 2026-01-01 2026-03-31 revenue -2026-02-01
    growth from march to june | 和3月相比，6月怎么样 -> 2026-06-01 2026-06-30 revenue 2026-03-01
    best month | which month sold most | 哪个月生意最好 -> 2024-01-01 2026-08-20 revenue month 10
    Q2 sales > worst quarter -> 2024-01-01 2026-08-20 revenue quarter 10 lowest
    how many mugs in may | 5月mug卖了多少个 -> 2026-05-01 2026-05-31 units I Love London Mug/Red Mug
    set of 3 cake tins in may | sku-3 in may -> 2026-05-01 2026-05-31 revenue Set of 3 Cake Tins
    best dad apron in may | "best dad" in may -> 2026-05-01 2026-05-31 revenue Best Dad Apron
    每日坚果5月销量 -> 2026-05-01 2026-05-31 units 每日坚果
    lamps vs 猫粮 in may | 5月lamp和猫粮对比 -> 2026-05-01 2026-05-31 revenue name Desk Lamp 幼猫粮
    may except lamps and 家电 | 不含lamp和家电的5月销售额 -> 2026-05-01 2026-05-31 revenue -Desk Lamp -家电
    may > without lamps > not kitchen > including lamps -> 2026-05-01 2026-05-31 revenue -Kitchen
    cancellations in may | 5月取消了多少订单 -> 2026-05-01 2026-05-31 orders only
    value of cancelled orders in may -> 2026-05-01 2026-05-31 revenue only
    may orders including cancelled | 5月订单数，包括已取消的 -> 2026-05-01 2026-05-31 orders with
    sales tax in may | 5月收了多少税 -> 2026-05-01 2026-05-31 tax
    may sales incl. VAT | 5月含税销售额 -> 2026-05-01 2026-05-31 revenue +tax
    revenue and orders in may -> 2026-05-01 2026-05-31 revenue orders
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
        "sales on 03/04/2026",
        "Q2 " * 200,
        "last 999 years",
    ],
)
def test_what_it_cannot_answer_is_not_answered_with_something_else(question):
    with pytest.raises(CannotAnswer):
        reading(question)


@pytest.mark.parametrize(
    ("question", "words"),
    table("""
    profit in Q2 | profit on mugs -> profit
    sales in London in May -> London
    purple mugs in May -> purple mugs
    按国家看销售额 -> 按国家
    top products per month -> per month
    sales excluding refunds -> excluding refunds
    how many refunds in May -> how many refunds
    refunds before tax -> before tax
    orders with tax -> tax
    sales with and without tax -> with and without
    cancelled and uncancelled -> uncancelled
    january and june -> june
    orders over $500 -> $500
    """),
)
def test_the_part_that_is_left_over_is_named(question, words):
    with pytest.raises(CannotAnswer) as refusal:
        reading(question)

    assert f"“{words}”" in refusal.value.why["en"]


@pytest.mark.parametrize(
    "question", ["top 5 mugs in Q2 2025 excluding cancelled", "orders since 3 may vs last year"]
)
@pytest.mark.parametrize("word", ["wholesale", "批发", "77777", "%"])
def test_no_unknown_word_is_dropped_wherever_it_stands(question, word):
    words = question.split()
    assert reading(question)
    for place in range(len(words) + 1):
        with pytest.raises(CannotAnswer) as refusal:
            reading(" ".join([*words[:place], word, *words[place:]]))
        assert word in refusal.value.why["en"]


def test_a_follow_up_to_a_query_of_the_first_release_keeps_its_category():
    stored = {"measure": "units", "by": None, "period": list(SPAN), "against": "period", "top": None}
    stored |= {"lowest": False, "category": "Kitchen", "currency": ""}

    query = query_of("by week", completed(stored), TODAY, SPAN, Shop())

    assert (query["measure"], query["by"], named(*query["only"])) == ("units", "week", "Kitchen")


def test_a_period_that_is_not_over_is_compared_with_as_many_days():
    quarter = Period(date(2026, 7, 1), date(2026, 9, 30))

    assert periods.compared(quarter, TODAY, year_on_year=False) == (
        (date(2026, 7, 1), TODAY),
        (date(2026, 4, 1), date(2026, 5, 21)),
    )
