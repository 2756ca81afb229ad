"""What operators tune in the admin. The defaults are an example, not lending advice."""

import operator
import re
from decimal import Decimal
from typing import Annotated, Literal, Self, get_args

from pydantic import BaseModel, Field, model_validator

from agent.wording import Reply, Text

# All that a scorecard can look at. Sex, age, marital status and origin are never asked.
Factor = Literal["debt_percent", "months_of_income", "job_years", "past_orders", "employment", "housing"]
Employment = Literal["employed", "self_employed", "other_income"]
Housing = Literal["own", "rent", "other"]

WORDS: dict[str, tuple[str, ...]] = {"employment": get_args(Employment), "housing": get_args(Housing)}
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}
COMPARISON = re.compile(r"(<=?|>=?|=) ?(\d{1,9}(?:\.\d{1,3})?)")
ANY = "any"

A_COMPARISON = Reply("a comparison such as “<= 35”", zh="比较条件（如“<= 35”）")
TAKES = Reply("{factor} takes {forms}, or {any}.", zh="{factor} 的条件只能是 {forms} 或 {any}。")
CROSSED = Reply("The smallest amount is above the largest.", zh="最低金额不能高于最高金额。")
NO_LAST_ROW = Reply(
    "The scorecard needs a last row with “{any}” for {factors}.",
    zh="评分卡中 {factors} 的最后一行条件须为“{any}”。",
)

Sum = Annotated[Decimal, Field(ge=0, max_digits=12, decimal_places=2)]
Points = Annotated[int, Field(ge=-1000, le=1000)]
Words = Annotated[str, Field(min_length=1, max_length=200)]


class Worded(BaseModel):
    en: Annotated[Words, Reply("In English", zh="英文")]
    zh: Annotated[Words, Reply("In Chinese", zh="中文")]

    @property
    def text(self) -> Text:
        return Text(en=self.en, zh=self.zh)


class Band(Worded):
    factor: Annotated[Factor, Reply("Factor", zh="因素")]
    when: Annotated[Words, Reply("When", zh="条件")]
    points: Annotated[Points, Reply("Points", zh="分数")]

    @model_validator(mode="after")
    def can_be_tested(self) -> Self:
        words = WORDS.get(self.factor)
        if self.when != ANY and not (self.when in words if words else COMPARISON.fullmatch(self.when)):
            forms = ", ".join(words) if words else A_COMPARISON()
            raise ValueError(TAKES(factor=self.factor, forms=forms, any=ANY))
        return self

    def fits(self, value: Decimal | str) -> bool:
        if test := COMPARISON.fullmatch(self.when):
            return bool(COMPARISONS[test[1]](value, Decimal(test[2])))
        return self.when in (ANY, value)


def band(factor: Factor, when: str, points: int, en: str, zh: str) -> Band:
    return Band(factor=factor, when=when, points=points, en=en, zh=zh)


DOCUMENTS = [
    Worded(en="an identity document", zh="身份证件"),
    Worded(en="proof of your income", zh="收入证明"),
]
SCORECARD = [
    band("debt_percent", "<= 20", 35, "Repayments take a small part of income", "还款占收入的比例低"),
    band("debt_percent", "<= 40", 20, "Repayments take over a fifth of income", "还款超过收入的两成"),
    band("debt_percent", ANY, 0, "Repayments take a large part of income", "还款占收入的比例过高"),
    band("months_of_income", "<= 0.5", 20, "The amount is small beside income", "申请金额相对收入较小"),
    band(
        "months_of_income", "<= 2", 10, "The amount is over half a month's income", "申请金额超过半个月的收入"
    ),
    band("months_of_income", ANY, 0, "The amount is large beside income", "申请金额相对收入过大"),
    band("employment", "employed", 15, "Income is a salary", "有固定工资"),
    band("employment", ANY, 10, "Income is not a fixed salary", "收入不是固定工资"),
    band("job_years", ">= 2", 15, "Income has been steady for two years or more", "收入已稳定两年以上"),
    band("job_years", ">= 0.5", 8, "The source of income is under two years old", "当前收入来源不足两年"),
    band("job_years", ANY, 0, "The source of income is under six months old", "当前收入来源不足半年"),
    band("housing", "other", 0, "The home is neither owned nor rented", "住房既非自有也非租住"),
    band("housing", ANY, 5, "The home is owned or rented", "住房为自有或租住"),
    band("past_orders", ">= 1", 10, "There are earlier orders with us", "在本店有历史订单"),
    band("past_orders", ANY, 0, "There is no earlier order with us", "在本店没有历史订单"),
]


class Rules(BaseModel):
    least_amount: Annotated[Sum, Field(gt=0), Reply("Smallest amount", zh="最低金额")] = Decimal(100)
    most_amount: Annotated[Sum, Reply("Largest amount", zh="最高金额")] = Decimal(20_000)
    auto_limit: Annotated[
        Sum, Reply("Approved without a person: up to this in a year", zh="每年免人工审批的额度")
    ] = Decimal(1000)
    low_risk_score: Annotated[Points, Reply("Low risk: from this score", zh="低风险的最低分")] = 75
    documents_above: Annotated[
        Sum, Reply("Ask for documents above this amount, even at low risk", zh="超过此金额，低风险也要材料")
    ] = Decimal(3000)
    documents: Annotated[list[Worded], Field(max_length=10), Reply("Documents", zh="所需材料")] = DOCUMENTS
    scorecard: Annotated[
        list[Band],
        Field(min_length=1, max_length=100),
        Reply(
            "Scorecard: each factor scores by its first row that fits",
            zh="评分卡：每个因素按第一条符合的规则计分",
        ),
    ] = SCORECARD

    @model_validator(mode="after")
    def leaves_no_gap(self) -> Self:
        if self.least_amount > self.most_amount:
            raise ValueError(CROSSED())
        scored = {row.factor for row in self.scorecard}
        if gaps := scored - {row.factor for row in self.scorecard if row.when == ANY}:
            raise ValueError(NO_LAST_ROW(any=ANY, factors=", ".join(sorted(gaps))))
        return self
