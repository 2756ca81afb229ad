from decimal import Decimal

from agent.ports.shop import Unavailable
from tests.agent.flows.test_credit import attaches
from tests.agent.history.past import applicant, path, steps, turns


def test_each_step_has_its_input_and_what_it_changed(customer):
    customer.requests_refund()

    ran = {step.node: step for step in steps(customer) if step.kind == "ran"}

    assert path(steps(customer))[1:] == customer.case.state["completed_steps"]
    assert "amount" not in ran["work_out_amount"].before
    assert ran["work_out_amount"].changes["amount"] == Decimal("129.00")
    assert ran["work_out_amount"].seconds > 0
    assert ran["confirm"].asked["terms"] == ran["confirm"].answer["confirm"]
    assert ran["confirm"].seconds is None
    assert (steps(customer)[-1].kind, steps(customer)[-1].node) == ("paused", "await_approval")


def test_a_subgraphs_steps_stand_among_its_parents(shop):
    customer = applicant(shop)
    attaches(customer, "passport.png")

    assert [(step.kind, step.node) for step in steps(customer)][-8:] == [
        ("ran", "assess_risk"),
        ("ran", "materials/__start__"),
        ("ran", "materials/list_documents"),
        ("ran", "materials/list_proof_of_address"),
        ("paused", "materials/ask_document"),
        ("ran", "materials/ask_document"),
        ("ran", "materials/keep_document"),
        ("paused", "materials/ask_document"),
    ]


def test_an_error_stays_on_record_after_a_retry_has_passed(customer, shop, monkeypatch):
    def down(number):
        raise Unavailable("the shop is down")

    with monkeypatch.context() as patch:
        patch.setattr(shop, "order", down)
        customer.says("where is order 1043? ann@example.com")
    customer.offer(kind="retry", case=customer.case.ref, failures=1)

    [failed] = [step for step in steps(customer) if step.kind == "failed"]
    assert "the shop is down" in failed.error
    assert failed.node in path(turns(customer)[1].steps)


def test_a_turn_shows_the_nodes_that_ran_and_the_case_that_it_moved(customer):
    customer.says("what is your warranty policy?", "I want a refund")

    question, request = turns(customer)

    assert path(question.steps) == ["__start__", "understand", "plan", "look_up", "wrap_up"]
    assert path(request.steps)[:5] == ["__start__", "understand", "plan", "wrap_up", "__start__"]
    assert request.steps[1].changes["commands"][0]["flow"] == "refund"
    assert request.steps[2].changes["cases"] == [customer.case.ref]
    assert request.said[-1]["en"] == customer.last["text"]
