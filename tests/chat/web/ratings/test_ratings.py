from chat.models import Effect
from chat.runtime import shop_signals
from chat.web.ratings.models import Rating
from tests.chat.in_process import Customer


def of_type(customer, type):
    return [event["data"] for event in customer.events() if event["type"] == type]


def rate(customer, case, score):
    return customer.http.post(f"/{customer.id}/ratings", json={"case": case, "score": score}).status_code


def test_a_rating_is_asked_once_after_an_outcome_and_not_after_a_lookup(customer, operator):
    customer.says("Where is order 1043? My email is ann@example.com")
    customer.requests_refund("1042")
    assert of_type(customer, "rating_request") == []
    assert rate(customer, customer.case["id"], 5) == 404

    operator.approves(customer)
    customer.waits()
    assert shop_signals.about_effect(Effect.objects.get().key, "refund_paid")
    customer.waits()

    assert [asked["case"] for asked in of_type(customer, "rating_request")] == [customer.case["id"]]


def test_a_score_can_be_corrected_by_its_owner_and_leaves_the_open_question_alone(customer):
    customer.requests_refund("1044")
    case = customer.case["id"]
    customer.says("Refund order 1042, it arrived broken")

    assert [rate(customer, case, score) for score in (0, 6, True, 2, 4, 4)] == [422] * 3 + [200] * 3
    assert rate(Customer(), case, 1) == 404

    assert [rating.score for rating in Rating.objects.all()] == [4]
    assert [given["score"] for given in of_type(customer, "rating")] == [2, 4]
    assert not customer.standing()["busy"]
    customer.says("yes")
    assert customer.case["status"] == "awaiting_approval"
