from decimal import Decimal

import pytest

from tests.agent.talk import Operator

EMAIL = "ann@example.com"


def test_two_requests_in_one_message_share_the_email(ann):
    ann.says("refund 1042 and where is 1043? | 1042要退款，另外1043到哪了？", EMAIL)

    assert ann.heard("ZX99")
    assert (dict(ann.statuses), ann.asked) == ({"refund": "asking", "order_status": "done"}, "reason")


def test_another_flow_in_the_middle_of_a_question_and_back(ann):
    ann.says("refund 1044 | 订单1044退款", EMAIL)

    ann.says("where is 1043? | 1043到哪了？")
    assert ann.heard("ZX99")
    assert ann.heard("Back to your request | 回到刚才的申请")

    ann.says("the second one | 第二个", "it arrived broken | 东西坏了")
    assert ann.heard("$45.00")


def test_a_question_at_the_confirmation_confirms_nothing(ann):
    ann.reaches_the_confirmation()

    ann.says("which card does it go back to? | 钱退到哪里？")

    assert ann.heard("don't know which card | 哪个账户我不清楚")
    assert (ann.asked, len(ann.cases)) == ("confirm", 1)


def test_the_customer_talks_of_other_things_while_a_refund_awaits_approval(ann, shop):
    ann.awaits_approval()

    assert "ZX99" in ann.says("where is 1043? | 1043到哪了？")
    assert "Python" in ann.says("I like Python | 我喜欢 Python", "what is my hobby? | 我的爱好是什么？")
    ann.says("yes | 确认")
    assert shop.refunds == []

    Operator(ann).approves()
    assert shop.refunds == [("1042", Decimal("129.00"))]


@pytest.mark.parametrize(
    "chasing",
    ["any news? | 有消息了吗？", "and the refund? | 退款呢？", "this is taking forever | 怎么这么慢"],
)
def test_chasing_an_approval_starts_nothing(ann, chasing):
    ann.awaits_approval()

    ann.says(chasing)

    assert ann.heard("still waiting | 还在等待")
    assert ann.statuses == [("refund", "awaiting_approval")]


def test_a_decision_in_the_middle_of_another_request_leaves_its_question_open(ann):
    ann.awaits_approval()
    ann.says("refund 1044 | 订单1044退款")

    Operator(ann).approves()

    assert ann.heard("$129.00")
    assert ann.asked == "items"


def test_it_is_the_order_that_was_just_spoken_of(ann):
    ann.says("where is 1045? | 1045到哪了？", EMAIL, "then cancel it | 那就取消吧")

    assert (ann.case.flow.name, ann.case.state["order"], ann.asked) == ("cancel_order", "1045", "confirm")


def test_after_two_misses_a_person_is_offered(ann):
    ann.says("who won the game? | 昨晚球赛谁赢了？")
    assert not ann.heard("a person | 转人工")

    ann.says("who won the game? | 昨晚球赛谁赢了？")
    assert ann.heard("a person | 转人工")
    assert not ann.turn.wants_person

    ann.says("yes | 确认")
    assert (ann.turn.wants_person, ann.cases) == (True, [])


def test_an_order_number_alone_gets_guesses_and_is_not_asked_again(customer):
    customer.says("1042")
    assert "I'd like a refund" in customer.last["choices"]
    assert customer.cases == []

    customer.says("I'd like a refund")
    assert customer.case.asking == "email"


def test_a_look_up_that_was_never_answered_gives_way_to_a_real_request(ann):
    ann.says("where is my order? | 我的订单到哪了？")

    ann.awaits_approval()

    assert (dict(ann.statuses)["order_status"], ann.asked) == ("cancelled", None)


def test_another_flow_instead_keeps_the_order(customer):
    customer.says(f"refund 1046, it is too small. {EMAIL}", "exchange instead")

    assert customer.statuses == [("refund", "cancelled"), ("exchange", "asking")]
    assert customer.case.state["order"] == "1046"


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("sec let me find it", "No hurry"),
        ("我找找", "不着急"),
        ("its the same email as my account", "is yours"),
    ],
)
def test_what_is_no_answer_yet_is_not_a_miss(customer, text, answer):
    assert answer in customer.says("refund 1042", text)
    assert customer.case.asking == "email"


def test_asked_for_the_other_language_it_puts_the_open_question_in_that(customer):
    assert customer.says("I want a refund", "speak chinese please").endswith("请问您的订单号是多少？")
