from decimal import Decimal

import pytest

from tests.agent.talk import Operator

EMAIL = "ann@example.com"


def test_a_corrected_order_is_priced_again_and_its_reason_kept(ann, shop):
    ann.reaches_the_confirmation()

    ann.says("sorry, I meant 1046 | 不对，是1046")
    assert (ann.asked, ann.heard("$20.00"), shop.refunds) == ("confirm", True, [])

    ann.says("yes | 确认")
    assert shop.refunds == [("1046", Decimal("20.00"))]


def test_a_correction_while_awaiting_approval_lets_the_confirmation_lapse(ann, shop):
    ann.awaits_approval()

    ann.says("sorry, I meant 1046 | 不对，是1046")

    assert ann.heard("withdrawn | 撤回")
    assert (ann.asked, shop.refunds, len(ann.cases)) == ("confirm", [], 1)


def test_an_order_that_was_declined_can_be_corrected(ann):
    ann.ports.shop.cancel("earlier", "1045", Decimal(37), "")
    ann.says("refund 1045 | 订单1045申请退款", EMAIL)
    assert ann.case.status == "declined"

    ann.says("sorry, I meant 1046 | 不对，是1046")

    assert (ann.case.state["order"], ann.asked) == ("1046", "reason")


def test_yes_but_is_a_correction_and_no_confirmation(ann, shop):
    ann.says("refund 1044 | 订单1044退款", EMAIL, "both | 都退", "it arrived broken | 东西坏了")
    assert ann.heard("$81.00")

    ann.says("yes, but only the lamp | 好的，但是只退台灯")

    assert (ann.asked, ann.heard("$45.00"), shop.refunds) == ("confirm", True, [])


def test_doubt_leaves_the_question_open(ann):
    ann.reaches_the_confirmation()

    ann.says("not yet | 好像不对")

    assert ann.heard("No hurry | 不着急")
    assert ann.asked == "confirm"


def test_going_back_asks_the_last_question_again(ann):
    ann.says("refund 1044 | 订单1044退款", EMAIL, "the second one | 第二个")

    ann.says("go back | 上一步")
    assert ann.asked == "items"

    ann.says("the mugs | 杯子", "it's too big | 太大了")
    assert ann.heard("$36.00")


def test_going_back_to_a_named_value(ann):
    ann.reaches_the_confirmation()

    ann.says("wrong email | 邮箱填错了")

    assert ann.asked == "email"


def test_cancelling_half_way(ann):
    ann.says("refund 1042 | 订单1042退款", "never mind | 算了")

    assert (ann.case.status, ann.asked) == ("cancelled", None)


@pytest.mark.parametrize(
    ("said", "status"),
    [
        *((said, "cancelled") for said in ("nvm it just arrived", "nah forget it", "no need, its here now")),
        *((said, "cancelled") for said in ("算了 不查了", "哦 已经到了 没事了", "先不弄了，回头再说")),
        *((said, "asking") for said in ("found it", "its fine", "找到了", "没事了吗？", "稍等我找一下")),
    ],
)
def test_a_request_is_dropped_with_a_word_of_why_but_not_by_that_word_alone(customer, said, status):
    customer.says("where is my order?", said)

    assert customer.statuses == [("order_status", status)]


def test_withdrawing_a_case_that_awaits_approval(ann, shop):
    ann.awaits_approval()

    ann.says("I don't want a refund any more | 不想退了")
    assert (ann.case.status, shop.refunds) == ("cancelled", [])

    ann.reaches_the_confirmation()  # its items are free again


def test_withdrawing_means_the_refund_though_a_look_up_has_the_floor(customer):
    customer.requests_refund()

    customer.says("where is my other order?", "withdraw my request")

    assert customer.statuses == [("refund", "cancelled"), ("order_status", "asking")]


def test_a_never_mind_about_something_else_withdraws_nothing_unasked(ann):
    ann.awaits_approval()

    ann.says("hello | 你好", "never mind | 算了")
    assert ann.heard("withdraw | 撤回")
    assert ann.case.status == "awaiting_approval"

    ann.says("yes | 确认")
    assert ann.case.status == "cancelled"


def test_it_is_too_late_to_withdraw_what_an_operator_has_decided(customer, shop):
    customer = customer.elsewhere(withdraw=lambda question: False)
    customer.requests_refund()

    assert "just decided" in customer.says("withdraw my refund")

    Operator(customer).approves()
    assert shop.refunds == [("1042", Decimal("129.00"))]


def test_why_is_answered_and_the_question_asked_again(ann):
    ann.says("refund 1042 | 订单1042退款", "why do you need that? | 为什么要这个？")

    assert ann.heard("shows that the order is yours | 核实订单是您本人的")
    assert ann.asked == "email"


def test_who_cannot_give_what_is_needed_is_told_why_it_is_and_offered_a_person(customer):
    assert "order is yours" in customer.says("refund 1042", "i dont remember which email i used")
    assert "Talk to a person" in customer.last["choices"]


def test_items_that_are_named_with_the_order_number_are_not_asked_for(customer):
    customer.says("I want a refund", "1044, but only the lamp", EMAIL)

    assert "$45.00" in customer.says("too dim")


def test_a_bare_count_after_an_item_is_how_many_and_no_reason(customer):
    customer.says(f"refund 1044, {EMAIL}", "mug", "2")

    assert "$24.00" in customer.says("chipped")


@pytest.mark.parametrize("said", ["i want to exchange it instead", "还是换货吧"])
def test_another_request_in_its_place_drops_the_first_and_keeps_the_order(customer, said):
    customer.says(f"refund 1046 {EMAIL}", said)

    assert customer.statuses == [("refund", "cancelled"), ("exchange", "asking")]
    assert (customer.case.state["order"], customer.case.asking) == ("1046", "variant")


@pytest.mark.parametrize(
    "said",
    ["yes please and also where is my order 1043", "Yes, go ahead. I'd also like to track order 1043"],
)
def test_a_yes_and_a_question_about_another_order_are_both_taken(customer, said):
    customer.says(f"refund 1042 {EMAIL}", "it broke", said)

    assert customer.statuses == [("refund", "awaiting_approval"), ("order_status", "done")]


@pytest.mark.parametrize(
    ("flow", "said"),
    [("exchange", "change it to L instead"), ("refund", "i ordered blue but got red instead")],
)
def test_an_answer_may_say_instead_too(customer, flow, said):
    customer.says(f"{flow} 1046 {EMAIL}", said)

    assert (customer.statuses, customer.case.asking) == ([(flow, "asking")], "confirm")
