from decimal import Decimal

import pytest

from agent.flows import Flows
from agent.flows.credit import names, readers, v1, v2
from agent.understanding.commands import Start
from tests.agent.talk import Customer, Operator

ANSWERS = {
    "amount": "600",
    "months": "6",
    "full_name": "Ann Lee",
    "phone": "+1 555 010 0199",
    "address": "12 Example Street, Springfield",
    "housing": "I rent",
    "employment": "employed",
    "job_years": "3",
    "income": "4,000",
    "debts": "none",
}
RISKY = {"amount": "5000", "job_years": "2 months", "income": "1500", "debts": "400"}


@pytest.fixture
def customer(shop):
    return Customer(shop, signed_email="ann@example.com")


def fills_in(customer, **answers):
    asked, answers = [], ANSWERS | answers
    while customer.case.asking in answers and customer.case.asking not in asked:
        asked.append(customer.case.asking)
        customer.says(answers[customer.case.asking])
    return asked


def applies(customer, **answers):
    customer.says("I want to pay in instalments")
    assert fills_in(customer, **answers) == list(ANSWERS)
    return customer.says("yes")


def attaches(customer, name):
    return customer.says("", files=[{"id": name, "name": name}])


def test_a_small_amount_at_low_risk_is_approved_at_once(customer, shop):
    reply = applies(customer)

    assert "approved: $600.00 in 6 monthly instalments of about $100.00" in reply
    assert list(shop.credit_lines.values()) == [("ann@example.com", Decimal(600), "USD", 6)]
    assert {"collect", "validate", "assess_risk", "decide", "notify"} < set(
        customer.case.state["completed_steps"]
    )


def test_in_chinese_with_values_given_early(customer, shop):
    customer.says("我想申请分期，八百块分12期")
    chinese = {"full_name": "我叫王文兵", "phone": "13800138000", "address": "上海市徐汇区示例路12号"}
    chinese |= {
        "housing": "租的",
        "employment": "上班",
        "job_years": "三年半",
        "income": "1万2",
        "debts": "没有",
    }

    assert fills_in(customer, **chinese) == list(chinese)
    assert "已通过" in customer.says("确认")
    assert [customer.case.state[name] for name in ("full_name", "job_years", "income")] == [
        "王文兵",
        3.5,
        12000,
    ]


def test_without_a_signed_identity_it_takes_a_code_from_the_orders_mailbox(shop):
    letters = []
    customer = Customer(shop, mail=lambda to, subject, body: letters.append(body))

    assert "show who you are" in customer.says("apply for credit")
    customer.says("1042", "ann@example.com", "000")
    assert customer.case.asking == "code"
    customer.says(letters[0].split(" is ")[1][:6])
    fills_in(customer)
    customer.says("yes")

    assert [line[0] for line in shop.credit_lines.values()] == ["ann@example.com"]


@pytest.mark.parametrize(
    "opener",
    [
        "I want to pay in instalments. My order is 1042, ann@example.com",
        "我想申请分期，订单号1042，邮箱 ann@example.com",
    ],
)
def test_an_order_that_is_named_with_the_request_is_not_asked_for_again(shop, opener):
    customer = Customer(shop, mail=lambda to, subject, body: None)

    customer.says(opener)

    assert customer.case.asking == "code"
    assert "amount" not in customer.case.state


def test_each_field_is_checked_as_it_is_given_and_kept_at_once(customer):
    customer.says("I want to pay in instalments")

    assert "from $100.00 to $20,000.00" in customer.says("50")
    customer.says("", values={"months": "7", "amount": "1.5k"})
    assert [message.get("about") for message in customer.turn.messages] == ["months", None]
    assert [field["value"] for field in customer.last["form"]["fields"]] == ["1500", ""]

    customer.says("a year")
    customer.says("", values={"phone": "555 010 0199"})
    assert "7 to 15 digits" in customer.says("", values={"phone": "12"})
    assert (customer.case.asking, customer.last["form"]["page"]) == ("full_name", 2)
    assert (customer.case.state["months"], customer.case.state["phone"]) == ("12", "555 010 0199")


def test_a_correction_at_the_end_changes_only_that_field(customer):
    customer.says("I want to pay in instalments")
    fills_in(customer)

    customer.says("sorry, my income is 5,200")
    assert "$900.00 in 6" in customer.says("actually make it $900")
    assert (customer.case.asking, customer.case.state["income"]) == ("confirm", 5200)


def test_several_small_applications_do_not_get_round_the_limit(customer, operator):
    applies(customer)

    assert "needs approval" in applies(customer)
    assert "less than the $600.00" in operator.approves("400")
    assert [line[1] for line in customer.ports.shop.credit_lines.values()] == [600, 400]


def test_documents_are_asked_for_and_one_is_sent_back(customer, operator, shop):
    assert "an identity document" in applies(customer, **RISKY)
    assert customer.case.current_step == "materials/ask_document"
    assert "attached file" in customer.says("blah blah")
    attaches(customer, "passport.jpg")
    assert "Back to your request" in customer.says("where is order 1043?")
    assert "12 Example Street" in attaches(customer, "blurred.jpg")
    attaches(customer, "bill.pdf")

    case = operator.waiting()
    assert "Repayments take a large part of income" in str(case.waits_for["facts"])
    decision = {"case": case.ref, "question": case.question, "approved": False, "amount": None}
    reply = customer.offer(kind="decision", **decision, note="Too blurred.", sent_back="proof of your income")
    assert "Too blurred." in reply and "attach proof of your income" in reply
    attaches(customer, "payslip.pdf")

    enclosed = operator.waiting().waits_for["enclosed"]
    assert [document["files"][0]["name"] for document in enclosed] == [
        "passport.jpg",
        "payslip.pdf",
        "bill.pdf",
    ]
    assert operator.approves().startswith("Your application is approved")
    assert len(shop.credit_lines) == 1
    steps = customer.cases[0].state["completed_steps"]
    assert len(steps) == len(set(steps))


def test_a_correction_among_the_documents_keeps_those_that_were_sent(customer):
    applies(customer, **RISKY)
    attaches(customer, "passport.jpg")

    customer.says("sorry, my income is 1,600")

    assert "proof of your income" in customer.says("yes")


def test_a_refusal_gives_its_main_reasons(customer, operator, shop):
    applies(customer, **RISKY)
    for name in "abc":
        attaches(customer, name)

    reply = operator.rejects("Do try a smaller sum.")

    assert "Repayments take a large part of income; The amount is large beside income; The source" in reply
    assert ("Do try a smaller sum." in reply, customer.case.status, shop.credit_lines) == (
        True,
        "rejected",
        {},
    )


def test_it_reminds_and_then_expires_inside_the_subgraph(customer):
    applies(customer, **RISKY)
    timer = {"kind": "timer", "case": customer.case.ref, "question": customer.case.question}
    assert {name: delay.days for name, delay in customer.turn.cases[0].timers.items()} == {
        "remind": 3,
        "expire": 28,
    }

    assert "attach an identity document" in customer.offer(**timer, name="remind")
    assert "closed your request" in customer.offer(**timer, name="expire")
    assert customer.case.status == "cancelled"


def test_a_case_is_judged_by_the_rules_as_tuned_and_records_them(shop):
    rules = {"low_risk_score": 101, "documents": [{"en": "a selfie", "zh": "自拍"}]}
    customer = Customer(shop, signed_email="ann@example.com", tuned=lambda flow: rules)

    assert "a selfie" in applies(customer)
    rules.clear()
    assert customer.case.state["judged_by"]["low_risk_score"] == 101
    assert "proof that you live at" in attaches(customer, "me.jpg")


@pytest.mark.parametrize(("migrates", "documents"), [(False, 2), (True, 3)])
def test_a_case_stays_on_its_version_unless_it_is_migrated(shop, migrates, documents):
    customer = Customer(shop, signed_email="ann@example.com", flows=Flows([v1.FLOW]))
    applies(customer, **RISKY)
    attaches(customer, "passport.jpg")

    customer.flows = Flows([v1.FLOW, v2.FLOW])
    if migrates:
        reply = customer.offer(kind="migration", case=customer.case.ref, to=2)
        assert "proof of your income" in reply and customer.again() == reply
    while customer.case.asking:
        attaches(customer, "another.pdf")

    assert (customer.case.flow.version, len(customer.case.waits_for["enclosed"])) == (1 + migrates, documents)
    assert "approved" in Operator(customer).approves()


@pytest.mark.parametrize(
    ("read", "text", "value"),
    [
        (readers.read_years, "18 months", 1.5),
        (readers.read_years, "two and a half years", 2.5),
        (readers.read_years, "半年", 0.5),
        (readers.read_years, "0", 0),
        (readers.read_years, "since forever", None),
        (readers.read_rate, "60k a year", {"amount": 60000, "period": "year"}),
        (readers.read_rate, "about $3,200 per month", 3200),
        (readers.read_rate, "-5", None),
        (names.read_name, "my name is Zoë O'Neil.", "Zoë O'Neil"),
        (names.read_name, "where is my order?", None),
        (readers.read_home, "5 Mill Lane, Leeds and I rent", "5 Mill Lane, Leeds"),
        (readers.read_phone, "it's (555) 010-0199", "(555) 010-0199"),
    ],
)
def test_fields_as_people_type_them(read, text, value):
    assert read(text) == value


@pytest.mark.parametrize(
    "remark",
    [
        "hello",
        "hi there",
        "Good Morning",
        "one moment",
        "sounds good",
        "I'm confused",
        "this is taking forever",
        "hang on",
        "not sure",
        "你好",
        "谢谢",
        "等一下",
        "太麻烦了",
        "早上好",
        "马上",
    ],
)
def test_a_remark_is_not_a_name(remark):
    assert names.read_name(remark) is None


@pytest.mark.parametrize(
    ("text", "name"),
    [
        *(
            (name, name)
            for name in ["Will May", "mark brown", "Sukarno", "Hiro Tanaka", "高飞", "欧阳娜娜", "谢安然"]
        ),
        ("hi, I'm Ann Lee", "Ann Lee"),
        ("Ann Lee, 555 010 0199", "Ann Lee"),
        ("你好，我叫王文兵", "王文兵"),
    ],
)
def test_a_name_is_taken_without_what_surrounds_it(text, name):
    assert names.read_name(text) == name


@pytest.mark.parametrize(
    ("income", "monthly"),
    [
        ("900 a week", "3900"),
        ("I make $900 per week", "3900"),
        ("1800 every two weeks", "3900"),
        ("60k a year", "5000"),
        ("150 a day", "3250"),
        ("一周900", "3900"),
        ("年薪十二万", "10000"),
    ],
)
def test_an_income_for_another_period_is_converted_and_the_customer_told(customer, income, monthly):
    customer.says("I want to pay in instalments")
    for name in list(ANSWERS)[:8]:
        customer.says(ANSWERS[name])

    assert f"{Decimal(monthly):,.2f}" in customer.says(income)
    assert (customer.case.state["income"], customer.case.state["amount"]) == (Decimal(monthly), 600)


def test_an_hourly_wage_cannot_be_made_monthly():
    assert readers.read_rate("20 an hour") is None


@pytest.mark.parametrize(
    "request_",
    [
        "I want to pay $600 in instalments over 6 months. My name is Ann Lee, phone 555 010 0199, I live at "
        "12 Example Street, Springfield. I rent, employed for 3 years, I earn 900 a week, no debts",
        "我想申请分期，600元分6期。我叫王文兵，电话13800138000，住在上海市徐汇区示例路12号，租房，上班3年，每周挣900，没有负债",
    ],
)
def test_nothing_that_came_with_the_request_is_asked_for(customer, request_):
    customer.commands(Start(flow="credit"), text=request_)

    state = customer.case.state
    assert customer.case.asking == "confirm"
    assert [state[name] for name in ("amount", "months", "job_years", "income", "debts")] == [
        600,
        "6",
        3,
        3900,
        0,
    ]
    assert state["address"] in ("12 Example Street, Springfield", "上海市徐汇区示例路12号")


def test_several_answers_in_one_message_are_all_taken(customer):
    customer.says("I want to pay in instalments", "600", "6")

    customer.says("Ann Lee, 555 010 0199, 12 Example Street, Springfield")

    assert (customer.case.state["full_name"], customer.case.asking) == ("Ann Lee", "housing")


@pytest.mark.parametrize(("name", "asked"), [("Ann Lee", "phone"), ("Ann", "full_name")])
def test_a_full_name_that_the_site_gave_is_not_asked_for(customer, name, asked):
    customer.says("I want to pay in instalments", "600", "6", signed_name=name)

    assert customer.case.asking == asked


@pytest.mark.parametrize(
    ("files", "documents"),
    [
        (["a.jpg", "b.jpg", "c.jpg"], [["a.jpg"], ["b.jpg"], ["c.jpg"]]),
        (["payslip.pdf", "水电费.png", "x.jpg"], [["x.jpg"], ["payslip.pdf"], ["水电费.png"]]),
        (["front.jpg", "back.jpg", "payslip.pdf"], [["front.jpg", "back.jpg"], ["payslip.pdf"], []]),
        (["a.jpg", "b.jpg"], [["a.jpg", "b.jpg"], [], []]),
    ],
)
def test_the_files_of_one_message_can_be_several_documents(customer, files, documents):
    applies(customer, **RISKY)

    customer.says("", files=[{"id": name, "name": name} for name in files])

    kept = customer.case.state["documents"].values()
    assert [[file["name"] for file in document["files"]] for document in kept] == documents
    assert (customer.case.status == "awaiting_approval") == all(documents)
