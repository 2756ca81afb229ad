"""A capable model carries the conversation: what it sees, and what it may work out."""

import json
import re
from dataclasses import replace

from tests.model_server import Reply, calls
from tests.shop.records import a_line, an_order


def many(*made):
    return Reply(calls=made)


def test_it_sees_the_customers_orders_and_variants_and_picks_the_cheapest(ann, server, shop):
    server.will(calls(start_change_order={"order": "1045", "items": "TS-BM -> TS-GM; MUG -> remove"}))

    ann.says("in the one that hasn't left, make the top whichever costs least, and lose the cup")

    seen = server.requests[0].state
    assert "TS-GM | T-shirt | colour: green, size: M | 15.00 USD | in stock" in seen["variants"]["TS-BM"]
    assert "1045" in [order["order"] for order in seen["orders"]] and "Telescope" not in json.dumps(seen)
    assert ann.last["card"]["rows"] == [["T-shirt (blue, M)", "T-shirt (green, M)"], ["Mug", "Removed"]]
    ann.says("yes")
    assert [refund["amount"] for refund in shop.order("1045")["refunds"]] == [12, 5]


def test_a_swap_is_corrected_at_its_confirmation(ann, server):
    server.will(calls(start_change_order={"order": "1045", "items": "TS-BM -> TS-GM; mug -> remove"}))
    ann.says("green shirt, no mug")
    server.will(calls(give={"name": "items", "text": "T-shirt -> red"}))

    ann.says("hm, keep the mug after all, and I think red suits me better")

    assert ann.last["card"]["rows"] == [["T-shirt (blue, M)", "T-shirt (red, M)"]]


def test_a_variant_that_the_shop_lacks_or_has_sold_out_of_is_not_offered(ann, server):
    server.will(calls(start_exchange={"order": "1046", "items": "TS-BM -> TS-YM"}))

    assert "out of stock" in ann.says("the sunny one please") and ann.case.asking == "variant"


def test_several_requests_and_a_side_question_in_one_message(ann, server, shop):
    server.will(
        many(
            ("start_refund", {"order": "1044", "items": "2 × MUG", "reason": "too small"}),
            ("start_cancel_order", {"order": "1045"}),
            ("start_exchange", {"order": "1046", "items": "TS-BM -> TS-BL"}),
        )
    )
    ann.says("two of the cups are too small, stop what hasn't left, and I need my shirt a size up")
    assert "$24.00" in ann.last["text"]

    server.will(
        calls(ask={"question": "What did the lamp cost?", "known": True}),
        Reply("[1] The desk lamp was $45.00.\n[2] {text}"),
    )
    assert ann.says("what did I pay for the lamp again?").startswith(
        "The desk lamp was $45.00.\nI can refund"
    )

    ann.says("yes", "yes", "yes")
    assert [status for _, status in ann.statuses] == ["done"] * 3
    assert shop.order("1045")["status"] == "cancelled" and shop.order("1046")["lines"][0]["exchanged"] == 1


def test_requests_that_wait_behind_a_code_do_not_ask_for_the_order_number(ann, server, shop):
    letters = []
    ann.signed_email, ann.ports = "", replace(ann.ports, mail=lambda to, subject, body: letters.append(body))
    server.will(
        many(
            ("start_cancel_order", {"email": "ann@example.com", "request": "Cancel my pending order"}),
            ("start_refund", {"request": "Refund the desk lamp", "items": "desk lamp", "reason": "too dim"}),
        )
    )
    ann.says("stop what hasn't left, and the lamp is too dim. ann@example.com")
    server.will(calls(deny={}))
    ann.says("I have no idea of the numbers")
    code = re.search(r"\d{6}", letters[0])[0]
    server.will(calls(give={"name": "code", "text": code}))
    ann.says(code)

    ann.says("yes")
    assert [option["id"] for option in ann.last["picker"]["options"]] == ["1047", "1044"]  # 台灯 is one too
    assert len(letters) == 1 and shop.order("1045")["status"] == "cancelled"


def test_an_address_is_completed_from_the_order(ann, server, shop):
    shop.orders["1045"]["address"] = "12 Elm Road, Springfield 12345"
    server.will(calls(start_change_address={"order": "1045", "address": "14 Elm Road, Springfield 12345"}))

    ann.says("oops, we're at number 14")

    assert ann.last["card"]["rows"][-1] == ["New address", "14 Elm Road, Springfield 12345"]


def test_an_address_is_not_shown_on_a_number_and_an_email_alone(ann, server, shop):
    ann.signed_email, shop.orders["1045"]["address"] = "", "12 Elm Road, Springfield 12345"
    server.will(calls(start_order_status={"order": "1045", "email": "ann@example.com"}))
    ann.says("where is 1045? ann@example.com")
    server.will(calls(smalltalk={}))
    ann.says("thanks")

    assert server.requests[-2].state["orders"][0]["order"] == "1045"
    assert "Elm" not in json.dumps([request.body for request in server.requests])


def test_what_it_looks_up_reaches_its_next_request_and_its_wording(ann, server):
    ann.signed_email = ""
    server.will(
        calls(look_up_products={"text": "t-shirt"}),
        calls(ask={"question": "What does the red T-shirt cost?", "known": True}),
        Reply("[1] The red one is $24.00."),
    )

    assert ann.says("how much is the red tee?") == "The red one is $24.00."
    assert "24.00" not in json.dumps(server.requests[0].state)
    assert "24.00" in json.dumps(server.requests[1].state["looked_up"])

    server.will(calls(smalltalk={"kind": "thanks"}))
    ann.says("thanks")
    assert server.requests[3].state["recent"][-1] == "assistant: The red one is $24.00."


def test_look_ups_are_bounded(ann, server):
    server.will(*(calls(look_up_products={"text": word}) for word in ("a", "b", "c")))

    ann.says("where is order 1043?")

    assert len(server.requests) == 3 and ann.turn.usage.failure == "too many look-ups"
    assert "ZX99" in ann.last["text"]


def test_the_prefix_is_the_same_for_every_customer_and_turn_and_holds_the_guidance(ann, server, shop):
    shop.orders["3001"] = an_order("3001", email="cy@example.com", lines=[a_line("Kite", "9.00")])
    ann.ports = replace(ann.ports, guidance="Be brief, and never use emoji.")
    cy = ann.elsewhere()
    cy.signed_email = "cy@example.com"
    for who, text, call in [
        (ann, "refund 1044", calls(start_refund={"order": "1044"})),
        (ann, "why?", calls(why={})),
        (cy, "你好", calls(smalltalk={"kind": "greeting"})),
    ]:
        server.will(call)
        who.says(text)

    assert [request.streams for request in server.requests] == [False, True] * 3
    prefixes = {json.dumps([request.instructions, request.tools]) for request in server.requests}
    assert len(prefixes) == 2 and all("never use emoji" in prefix for prefix in prefixes)
