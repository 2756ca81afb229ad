"""The ten fields, on three pages."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any

from agent.flows.credit import names, readers, replies
from agent.flows.credit.rates import PERIODS
from agent.flows.credit.state import Rate
from agent.flows.form import Field, Page
from agent.flows.value import Option, Value
from agent.wording import Reply, Text

TERMS_IN_MONTHS = (3, 6, 12, 24)

FOR_THE_PLAN = Reply("It sets the size of each instalment.", zh="这决定每期的还款金额。")
TO_REACH_YOU = Reply(
    "The agreement must say who it is with and how to reach you. It does not affect your score.",
    zh="协议中需要写明您的身份和联系方式，这不影响评分。",
)
FOR_THE_SCORE = Reply(
    "It is part of the score that shows whether the instalments are affordable.",
    zh="这是评估还款能力的一项依据。",
)
A_SUM = Reply("Please give a sum, such as 1,200.", zh="请填写金额，例如 1200。")
A_RATE = Reply(
    "Please give a sum for a week, a month or a year, such as 3,000 a month.",
    zh="请填写每周、每月或每年的金额，例如每月 3000。",
)
N_MONTHS = Reply("{count} months", zh="{count} 期")


def one_of(**choices: tuple[Reply, list[str]]) -> Callable[[Any], list[Option]]:
    return lambda state: [Option(id=id, label=label(), words=words) for id, (label, words) in choices.items()]


def read_term(text: str) -> str | None:
    months = readers.read_months(text)
    return str(months) if months in TERMS_IN_MONTHS else None


def as_given(rate: Decimal | Rate) -> Text:
    rate = Rate(amount=rate, period="month") if isinstance(rate, Decimal) else rate
    return replies.RATE(amount=f"{rate['amount']:,f}", period=PERIODS[rate["period"]].name())


def term_labels() -> list[Text]:
    return [N_MONTHS(count=months) for months in TERMS_IN_MONTHS]


AMOUNT = Field(
    Value(
        "amount",
        "the sum to pay in instalments",
        why=FOR_THE_PLAN,
        expects=A_SUM,
        read=readers.read_sum,
        spot=readers.spot_amount_wanted,
        called=("amount", "金额", "额度"),
    ),
    Reply("Amount ({currency})", zh="金额（{currency}）"),
    Reply("How much would you like to pay in instalments?", zh="您想分期支付多少金额？"),
    kind="money",
)
MONTHS = Field(
    Value(
        "months",
        "the number of monthly instalments",
        why=FOR_THE_PLAN,
        expects=Reply("A plan runs for 3, 6, 12 or 24 months.", zh="可以选择 3、6、12 或 24 期。"),
        read=read_term,
        spot=readers.spot_months,
        called=("months", "term", "期数"),
    ),
    Reply("Term", zh="期数"),
    Reply("Over how many months?", zh="您想分几期？"),
    choices=dict(zip(map(str, TERMS_IN_MONTHS), term_labels(), strict=True)),
)
FULL_NAME = Field(
    Value(
        "full_name",
        "the applicant's full name",
        why=TO_REACH_YOU,
        expects=Reply(
            "Please give the name that is on your identity document.", zh="请填写身份证件上的姓名。"
        ),
        read=names.read_name,
        spot=names.spot_name,
        called=("name", "姓名", "名字"),
    ),
    Reply("Full name", zh="姓名"),
    Reply("What is your full name?", zh="请问您的姓名是？"),
    kind="name",
)
PHONE = Field(
    Value(
        "phone",
        "the applicant's phone number",
        why=TO_REACH_YOU,
        expects=Reply("A phone number has 7 to 15 digits.", zh="电话号码应有 7 到 15 位数字。"),
        read=readers.read_phone,
        spot=readers.spot_phone,
        called=("phone", "phone number", "电话", "手机号"),
    ),
    Reply("Phone", zh="电话"),
    Reply("What is your phone number?", zh="请问您的电话号码是？"),
    kind="tel",
)
ADDRESS = Field(
    Value(
        "address",
        "the applicant's home address",
        why=TO_REACH_YOU,
        expects=Reply("Please give the number, the street and the town.", zh="请写明城市、街道和门牌号。"),
        read=readers.read_home,
        spot=readers.spot_home,
        called=("address", "地址", "住址"),
    ),
    Reply("Home address", zh="居住地址"),
    Reply("What is your home address?", zh="请问您的居住地址是？"),
    kind="street-address",
)
HOUSING = Field(
    Value(
        "housing",
        "whether the applicant owns or rents their home",
        why=FOR_THE_SCORE,
        read=None,
        options=one_of(
            own=(Reply("I own it", zh="自有"), ["own", "owner", "mortgage", "自己的", "买的", "房贷"]),
            rent=(Reply("I rent it", zh="租住"), ["rent", "renting", "tenant", "租房", "租的"]),
            other=(Reply("Neither", zh="其他"), ["other", "parents", "family", "父母", "宿舍"]),
        ),
        spot=readers.spot_housing,
        called=("housing", "住房"),
    ),
    Reply("Your home", zh="住房情况"),
    Reply("Do you own or rent your home?", zh="您的住房是自有还是租住？"),
)
EMPLOYMENT = Field(
    Value(
        "employment",
        "where the applicant's income comes from",
        why=FOR_THE_SCORE,
        read=None,
        options=one_of(
            employed=(
                Reply("Employed", zh="受雇"),
                ["employee", "salary", "job", "full-time", "part-time", "上班", "在职", "工资"],
            ),
            self_employed=(
                Reply("Self-employed", zh="自雇"),
                ["freelance", "freelancer", "business", "个体", "自由职业", "做生意"],
            ),
            other_income=(
                Reply("Other income", zh="其他收入"),
                ["pension", "retired", "student", "unemployed", "退休", "学生", "无业"],
            ),
        ),
        spot=readers.spot_employment,
        called=("employment", "job", "工作"),
    ),
    Reply("Work", zh="工作情况"),
    Reply("Are you employed or self-employed?", zh="您是受雇还是自雇？"),
)
JOB_YEARS = Field(
    Value(
        "job_years",
        "for how long the applicant has had this income",
        why=FOR_THE_SCORE,
        expects=Reply("Please give a length of time, such as 3 years.", zh="请填写时长，例如 3 年。"),
        read=readers.read_years,
        spot=readers.spot_years,
        called=("years", "年限"),
    ),
    Reply("Years with this income", zh="该收入已持续的年数"),
    Reply("For how many years have you had this income?", zh="这份收入持续几年了？"),
    kind="number",
)
INCOME = Field(
    Value(
        "income",
        "the applicant's monthly income",
        why=FOR_THE_SCORE,
        expects=A_RATE,
        read=readers.read_rate,
        shown=lambda state: as_given(state["income"]),
        spot=readers.spot_income,
        called=("income", "salary", "收入"),
    ),
    Reply("Monthly income ({currency})", zh="月收入（{currency}）"),
    Reply("What is your monthly income, after tax?", zh="您的税后月收入是多少？"),
    kind="money",
)
DEBTS = Field(
    Value(
        "debts",
        "what the applicant repays on other debts each month",
        why=FOR_THE_SCORE,
        expects=A_RATE,
        read=readers.read_rate,
        shown=lambda state: as_given(state["debts"]),
        spot=readers.spot_debts,
        called=("debts", "repayments", "负债", "还款"),
    ),
    Reply("Other monthly repayments ({currency})", zh="每月其他还款（{currency}）"),
    Reply("How much do you repay on other debts each month?", zh="您每月还有多少其他还款？没有请填 0。"),
    kind="money",
)

PAGES = [
    Page(Reply("Your plan", zh="分期方案"), [AMOUNT, MONTHS]),
    Page(Reply("About you", zh="个人信息"), [FULL_NAME, PHONE, ADDRESS, HOUSING]),
    Page(Reply("Your income", zh="收入情况"), [EMPLOYMENT, JOB_YEARS, INCOME, DEBTS]),
]
FIELDS = [field for page in PAGES for field in page.fields]
