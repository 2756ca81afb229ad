from tests.agent.talk import Operator

WHERE = "where is my refund? | 我的退款到哪了？"


def test_an_order_with_no_refund_says_so_and_offers_one(ann):
    ann.says(WHERE, "1042", "ann@example.com")

    assert ann.heard("no refund | 没有退款记录")
    assert ann.last["choices"][0] == ann.half("Refund order 1042 | 订单 1042 申请退款")


def test_my_refund_is_the_one_just_issued_and_is_not_called_paid(ann):
    ann.awaits_approval()
    Operator(ann).approves()

    ann.says(WHERE)

    assert ann.heard("$129.00")
    assert ann.heard("still has to send the money | 等待商家打款")


def test_a_request_from_another_conversation_is_reported_as_waiting(ann):
    ann.awaits_approval()
    later = ann.elsewhere()

    later.says(WHERE, "1042", "ann@example.com")

    assert later.heard("waiting for our team's approval | 等待客服人员审批")


def test_a_paid_refund_is_called_paid(customer, shop):
    customer.requests_refund("1046")
    shop.orders["1046"]["refunds"][0]["status"] = "paid"

    assert "has been paid" in customer.says("money not back yet")
