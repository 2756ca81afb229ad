import pytest

from agent.understanding.commands import Ask, Smalltalk, Unclear

EMAIL = "ann@example.com"
UNANSWERABLE = Ask(question="do you sponsor football teams?")


def asked(customer):
    return customer.last.get("question", {}).get("name")


@pytest.fixture
def confirming(customer):
    customer.says(f"cancel order 1045, {EMAIL}")
    assert asked(customer) == "confirm"
    return customer


def test_a_yes_after_the_offer_of_a_person_is_to_the_person(confirming, shop):
    assert confirming.commands(UNANSWERABLE).count("?") == 1

    confirming.says("yes")

    assert confirming.turn.wants_person
    assert (shop.order("1045")["status"], asked(confirming)) == ("pending", None)


def test_a_no_to_that_offer_goes_back_to_the_question_and_drops_nothing(confirming, shop):
    confirming.commands(UNANSWERABLE)

    confirming.says("no thanks")
    assert asked(confirming) == "confirm"

    confirming.says("yes")
    assert shop.order("1045")["status"] == "cancelled"


def test_a_question_about_the_terms_leaves_the_confirmation_open(confirming):
    confirming.says("which card does it go back to?")

    assert (asked(confirming), len(confirming.turn.messages)) == ("confirm", 2)


def test_a_case_that_was_left_is_mentioned_once_and_a_later_yes_does_not_confirm_it(confirming, shop):
    replies = [confirming.commands(Smalltalk(kind=kind)) for kind in ("greeting", "about", "thanks")]
    assert ["Back to your request" in reply for reply in replies] == [True, False, False]
    assert replies[0].count("?") == 1

    confirming.says("yes")
    assert (shop.order("1045")["status"], asked(confirming)) == ("pending", "confirm")


def test_a_case_that_was_left_still_takes_its_answer(customer):
    customer.says("where is order 1043?", "hello", "are you a bot?")

    assert "ZX99" in customer.says(EMAIL)


def test_one_miss_gets_other_words_and_a_second_a_person(customer):
    customer.says("refund 1042")

    assert "shows that the order is yours" in customer.commands(Unclear())
    assert asked(customer) == "email"

    customer.commands(Unclear())
    assert asked(customer) == "offer"


def test_a_miss_offers_what_can_be_done_with_the_order_in_focus(customer):
    customer.says(f"where is 1045? {EMAIL}")

    customer.commands(Unclear())

    assert "Cancel order 1045" in customer.last["choices"]


def test_the_same_answer_twice_comes_with_a_person_and_is_not_given_a_third_time(customer):
    customer.requests_refund()

    first, second, third = (customer.says("any news?") for _ in range(3))

    assert first in second and first not in third
    assert asked(customer) == "offer"


@pytest.mark.parametrize(
    "text",
    [
        "the charger caught fire and I am calling my lawyer",
        "my toddler got a shock from this lamp",
        "I am going to ask my bank for a chargeback",
        "somebody ordered this with my stolen card",
        "电暖器冒烟起火了",
        "再不解决我就去法院告你们",
    ],
)
def test_danger_and_disputes_go_to_a_person_at_once(confirming, text):
    confirming.says(text)

    assert confirming.turn.handover["urgent"]
    assert asked(confirming) is None


def test_whoever_asks_for_a_person_is_asked_for_nothing_and_the_person_gets_a_summary(confirming):
    reply = confirming.says("just get me a real person")

    assert "?" not in reply and "within 24 hours" in reply
    summary = " ".join(line["en"] for line in confirming.turn.handover["summary"])
    assert all(part in summary for part in ("asked for a person", "1045", EMAIL, "Still open"))


def test_nobody_is_offered_a_person_who_is_already_waiting_for_one(customer):
    reply = customer.commands(UNANSWERABLE, with_team=True)

    assert "has been called" in reply and asked(customer) is None


@pytest.mark.parametrize(
    "text",
    ["¿Dónde está mi pedido?", "注文をキャンセルしたいです", "Где мой заказ?", "Ich möchte mein Geld zurück"],
)
def test_another_language_gets_an_honest_answer_in_english_and_the_offer_of_a_person(customer, text):
    assert "only speak English and Chinese" in customer.says("你好", text)
    assert asked(customer) == "offer"


@pytest.mark.parametrize(
    ("opening", "word", "language"), [("我要退款", "yes", "zh"), ("I want a refund", "好", "en")]
)
def test_one_yes_does_not_switch_the_language(customer, opening, word, language):
    customer.says(opening, word, "ok")

    assert customer.turn.language == language


def test_a_change_is_announced_only_when_there_is_one_and_says_what(customer):
    customer.says(f"refund 1044, it arrived broken, {EMAIL}", "both")

    assert "changed that to Desk lamp" in customer.says("actually only the lamp")
    assert "changed" not in customer.says("only the lamp")


def test_an_email_that_was_typed_once_is_not_asked_for(customer):
    customer.says(f"hello, this is {EMAIL}")

    assert "ZX99" in customer.says("where is 1043?")
