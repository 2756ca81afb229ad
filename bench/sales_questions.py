"""Model-written questions about Online Retail, each with what an independent sum must count for it."""

import re
from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal

from bench.online_retail import Line

VAT = Decimal("0.2")  # the data has no tax, so the benchmark adds this to every line


def tax_on(line: Line) -> Decimal:
    return round(line.quantity * line.price * VAT, 2)


@dataclass(frozen=True)
class Sum:
    """Days are MM-DD of 2011. `only` and `without` are patterns for a line's name."""

    measure: str
    first: str
    last: str
    only: str = ""
    without: str = "^$"
    cancelled: tuple[bool, ...] = (False,)
    against: tuple[str, str] | None = None
    best: str = ""  # or worst, with a minus: month, day or sku

    def of(self, lines: list[Line], days: tuple[str, str] | None = None) -> Decimal:
        return self._total(self._chosen(lines, days or (self.first, self.last)))

    def leader(self, lines: list[Line]) -> tuple[str, Decimal]:
        groups = defaultdict(list)
        for line in self._chosen(lines, (self.first, self.last)):
            keys = {"month": f"{line.day[:7]}-01", "day": line.day, "sku": line.sku}
            groups[keys[self.best.lstrip("-")]].append(line)
        totals = [(key, self._total(group)) for key, group in groups.items()]
        return (min if self.best.startswith("-") else max)(totals, key=lambda pair: pair[1])

    def _chosen(self, lines: list[Line], days: tuple[str, str]) -> list[Line]:
        only, without = (re.compile(pattern, re.IGNORECASE).search for pattern in (self.only, self.without))
        in_time = (
            one for one in lines if days[0] <= one.day[5:] <= days[1] and one.cancelled in self.cancelled
        )
        return [line for line in in_time if only(line.item) and not without(line.item)]

    def _total(self, lines: list[Line]) -> Decimal:
        revenue, tax = sum(line.quantity * line.price for line in lines), sum(map(tax_on, lines))
        orders, units = len({line.invoice for line in lines}), sum(line.quantity for line in lines)
        figures = {"revenue": revenue, "tax": tax, "gross": revenue + tax, "orders": orders, "units": units}
        return revenue / orders if self.measure == "average" else figures[self.measure]


JAN, FEB, MAR = ("01-01", "01-31"), ("02-01", "02-28"), ("03-01", "03-31")
APR, MAY, JUN = ("04-01", "04-30"), ("05-01", "05-31"), ("06-01", "06-30")
Q1, Q2, ALL = ("01-01", "03-31"), ("04-01", "06-30"), ("01-01", "06-30")
MUG, CANDLE, POSTAGE = r"\bmugs?\b", r"\bcandles?\b", "^postage$"

ANSWERED = {
    "Analyse Q2 sales": Sum("revenue", *Q2, against=Q1),
    "how much did we make in march": Sum("revenue", *MAR, against=FEB),
    "revnue for febuary pls": Sum("revenue", *FEB),
    "sales 1-15 march": Sum("revenue", "03-01", "03-15"),
    "orders between the 3rd and 9th of may": Sum("orders", "05-03", "05-09"),
    "what did we take from march 20 to april 10th?": Sum("revenue", "03-20", "04-10"),
    "units sold feb 7-13 2011": Sum("units", "02-07", "02-13"),
    "sales on 14/02/2011": Sum("revenue", "02-14", "02-14"),
    "first week of june, how many orders": Sum("orders", "06-01", "06-07"),
    "revenue last 10 days of january": Sum("revenue", "01-22", "01-31"),
    "sales since april": Sum("revenue", *Q2),
    "how many orders since 15 may": Sum("orders", "05-15", "06-30"),
    "turnover before march": Sum("revenue", "01-01", "02-28"),
    "sales after feb 10 and before april": Sum("revenue", "02-11", "03-31"),
    "jan and feb sales": Sum("revenue", "01-01", "02-28"),
    "Q1 revenue excluding january": Sum("revenue", "02-01", "03-31"),
    "how many mugs did we sell in may": Sum("units", *MAY, only=MUG),
    "Regency Cakestand 3 Tier revenue in Q1": Sum("revenue", *Q1, only="^regency cakestand 3 tier$"),
    "hows the party bunting doing since march": Sum("revenue", "03-01", "06-30", only="^party bunting$"),
    "set of 3 cake tins units in june": Sum("units", *JUN, only="set of 3 .*cake tins"),
    "spinning tops sold in april, units": Sum("units", *APR, only=r"spinning tops?\b"),
    "sku 22423 sales in june": Sum("revenue", *JUN, only="^regency cakestand 3 tier$"),
    "JUMBO BAG sales may vs april": Sum("revenue", *MAY, only=r"(?=.*\bjumbo\b).*\bbags?\b", against=APR),
    "mugs vs candles in Q2": Sum("revenue", *Q2, only=f"{MUG}|{CANDLE}"),
    "march sales excluding postage": Sum("revenue", *MAR, without=POSTAGE),
    "Q2 units w/o mugs and candles": Sum("units", *Q2, without=f"{MUG}|{CANDLE}"),
    "top 5 products in may except dotcom postage": Sum(
        "revenue", *MAY, without="^dotcom postage$", best="sku"
    ),
    "best seller by units in feb": Sum("units", *FEB, best="sku"),
    "how many orders were cancelled in april": Sum("orders", *APR, cancelled=(True,)),
    "value of canceled orders Q1": Sum("revenue", *Q1, cancelled=(True,)),
    "may orders incl. cancelled ones": Sum("orders", *MAY, cancelled=(True, False)),
    "june revenue not counting cancellations": Sum("revenue", *JUN),
    "june compared with march": Sum("revenue", *JUN, against=MAR),
    "compare orders in may and february": Sum("orders", *MAY, against=FEB),
    "did sales grow from january to june?": Sum("revenue", *JUN, against=JAN),
    "1-7 june vs 1-7 may": Sum("revenue", "06-01", "06-07", against=("05-01", "05-07")),
    "whats our best month": Sum("revenue", *ALL, best="month"),
    "worst month for mugs in 2011": Sum("revenue", *ALL, only=MUG, best="-month"),
    "which day had the most orders in march": Sum("orders", *MAR, best="day"),
    "how much VAT did we collect in Q1": Sum("tax", *Q1),
    "april sales including tax": Sum("gross", *APR),
    "april sales ex vat": Sum("revenue", *APR),
    "avg order value in may": Sum("average", *MAY),
    "3月1日到15日的销售额": Sum("revenue", "03-01", "03-15"),
    "四月以来一共多少订单": Sum("orders", *Q2),
    "5月mug卖了多少个": Sum("units", *MAY, only=MUG),
    "第一季度销售额，不含postage": Sum("revenue", *Q1, without=POSTAGE),
    "除了一月以外上半年的销量": Sum("units", "02-01", "06-30"),
    "6月取消了多少订单": Sum("orders", *JUN, cancelled=(True,)),
    "和2月相比，5月卖得怎么样": Sum("revenue", *MAY, against=FEB),
    "哪个月生意最好": Sum("revenue", *ALL, best="month"),
    "二季度含税销售额": Sum("gross", *Q2),
    "2011年3月收了多少税": Sum("tax", *MAR),
}

# Each must get no figure, and these words named.
REFUSED = {
    "sales in germany in march": "germany",
    "revenue in london Q2": "london",
    "profit on mugs in may": "profit",
    "top customers in Q1": "customers",
    "orders over 500 pounds in june": "500",
    "weekend sales in april": "weekend",
    "best day of the week": "day of the week",
    "average daily sales in may": "average",
    "top products per month": "month",
    "march sales excluding refunds": "refunds",
    "laptop sales in may": "laptop",
    "biggest order in june": "order",
    "january and june sales": "june",
    "5月法国的销售额": "法国",
    "新客户3月的订单数": "客户",
}
