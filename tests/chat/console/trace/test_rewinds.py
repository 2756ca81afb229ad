import signal
from dataclasses import replace
from itertools import count

from django.urls import reverse

from agent.ports.shop import Unavailable
from chat.console.trace.models import Intervention
from chat.models import Approval, Claim, Effect
from chat.runtime import checkpoints, runner
from chat.runtime.checkpoints import EncryptedSaver
from config import ports
from shop.backends.builtin import BuiltinShop
from tests.chat.in_process import Customer, refunds


def statuses(customer):
    return [case["status"] for case in customer.standing()["cases"]]


def approvals(customer):
    return list(
        Approval.objects.filter(conversation=customer.key).order_by("pk").values_list("status", flat=True)
    )


def test_a_rewind_is_audited_withdraws_the_approval_and_ends_on_the_open_question(customer, supervisor):
    customer.requests_refund()
    before = customer.events()

    assert supervisor.rewinds(customer, 0).status_code == 202
    assert supervisor.rewinds(customer, 0).status_code == 409
    customer.waits()

    notice, *_, question = customer.events(len(before))
    assert customer.events()[: len(before)] == before
    assert (notice["type"], question["data"]["question"]["name"]) == ("notice", "confirm")
    assert (approvals(customer), Claim.objects.count()) == (["withdrawn"], 0)
    first, abandoned, rewind = supervisor.trace(customer)["turns"]
    assert (first["abandoned"], abandoned["abandoned"]) == (False, True)
    assert (rewind["intervention"]["operator"], rewind["intervention"]["why"]) == ("sue", "It misheard her")
    assert "misheard" not in str(customer.events())

    customer.sends("yes", reply_to=len(before))  # typed before the rewind was seen
    customer.waits()
    assert statuses(customer) == ["asking"]
    customer.says("yes")
    supervisor.approves(customer)
    customer.waits()
    assert (approvals(customer), refunds()) == (["withdrawn", "approved"], [("1042", "129.00")])


def test_the_notice_is_in_the_customers_language(customer, supervisor):
    customer.says("你好", "我要退款")

    supervisor.rewinds(customer, 0)
    customer.waits()

    [notice] = [event["text"] for event in customer.events() if event["type"] == "notice"]
    assert "退回" in notice and "撤销" in notice


def test_a_decision_that_came_first_is_carried_out(customer, supervisor):
    customer.requests_refund()

    supervisor.rewinds(customer, 0)
    supervisor.approves(customer)
    customer.waits()

    assert list(Intervention.objects.get().fates.values()) == ["decided"]
    assert refunds() == [("1042", "129.00")]


def test_an_effect_with_no_answer_is_kept_and_a_retry_ends_it_once(customer, supervisor, monkeypatch):
    refund = BuiltinShop.refund

    def answer_is_lost(*args):
        refund(*args)
        raise Unavailable("timed out")

    with monkeypatch.context() as patch:
        patch.setattr(BuiltinShop, "refund", answer_is_lost)
        customer.requests_refund("1044")
        customer.waits_out_the_timers()
    supervisor.rewinds(customer, 0)
    customer.waits()
    assert (statuses(customer), Effect.objects.get().status) == (["failed"], "asked")
    assert Claim.objects.exists()

    case = f"/cases/{customer.case['id']}"
    for _double_click in range(2):
        supervisor.http.post(f"{case}/retry", json={"why": "The shop is back"}).raise_for_status()
    customer.waits()

    assert (statuses(customer), refunds()) == (["done"], [("1044", "30.00")])
    assert [event["data"] for event in customer.events() if event["type"] == "notice"] == [
        {"rewound": True},
        {"retried": customer.case["id"]},
    ]
    turns = supervisor.http.get(f"{case}/trace").json()["turns"]
    assert [turn["kind"] for turn in turns] == ["message"] * 2 + ["retry"] * 6
    assert "timed out" in turns[1]["steps"][-1]["error"]
    assert turns[-1]["intervention"]["why"] == "The shop is back"
    assert supervisor.http.post(f"{case}/retry", json={"why": "Again"}).status_code == 409


def test_a_turn_that_was_pruned_meanwhile_changes_nothing(customer, supervisor):
    customer.requests_refund()
    before = customer.events()
    supervisor.rewinds(customer, 0)

    with checkpoints.pool().connection() as conn:
        EncryptedSaver(conn).prune([f"chat-{customer.id}"])
    customer.waits()

    assert (customer.events(), approvals(customer)) == (before, ["pending"])
    trace = supervisor.trace(customer)
    assert (trace["pruned"], trace["turns"][-1]["state"]) == (True, "failed")


def test_a_rewind_killed_at_every_point_ends_as_if_undisturbed(orders, supervisor, mortals):
    def story(disturb):
        customer = Customer()
        customer.requests_refund()
        customer.says("where is my other order?")
        supervisor.rewinds(customer, 0)
        where = disturb(customer)
        customer.waits()
        events = [(event["type"], event["text"]) for event in customer.events()]
        outcome = (events, statuses(customer), approvals(customer), Claim.objects.count())
        return where, outcome, supervisor.trace(customer)["turns"][-1]["recovered"]

    _, undisturbed, recovered = story(lambda customer: runner.advance(customer.key))
    assert (*undisturbed[1:], recovered) == (["asking", "cancelled"], ["withdrawn"], 0, False)

    struck = []
    for point in count():
        where, outcome, recovered = story(lambda c, point=point: mortals.advance(c.id, point, signal.SIGKILL))
        assert (outcome, recovered) == (undisturbed, where is not None), where
        if where is None:
            break
        struck.append(where)
    assert {"before EncryptedSaver.put", "before StoredLedger.release", "before publish"} <= set(struck)


def test_the_preview_names_the_decisions_that_it_revokes(customer, supervisor, monkeypatch):
    shop = ports.for_shop()
    returning = replace(shop, policy=replace(shop.policy, return_instructions="Post it to us."))
    monkeypatch.setattr(ports, "for_shop", lambda: returning)

    def preview(n):
        turn = supervisor.trace(customer)["turns"][n]["id"]
        return supervisor.browser.get(reverse("admin:trace_rewind", args=[customer.id, turn])).text

    customer.requests_refund()
    assert "Is withdrawn" in preview(0)
    supervisor.approves(customer, amount="100")
    customer.says("thanks")

    assert "Is revoked" in preview(1) and "Approved $100.00 · sue" in preview(1)
    assert "Is revoked" not in preview(2)


def test_trace_replay_and_rewind_follow_a_case_that_went_on_as_another(customer, supervisor):
    customer.says("Cancel order 1044", "ann@example.com")
    turn = supervisor.trace(customer)["turns"][1]
    assert "give_reason" in [step["node"] for step in turn["steps"]]
    assert "reason" in turn["said"][-1]["en"]

    customer.says("It doesn't fit")
    checkpoint = supervisor.trace(customer)["turns"][2]["steps"][0]["checkpoint"]
    replay = supervisor.http.post(f"/conversations/{customer.id}/replay", json={"checkpoint": checkpoint})
    assert replay.json()["same"]

    supervisor.rewinds(customer, 1)
    customer.waits()
    assert (statuses(customer), customer.case["asking"]) == (["declined", "asking"], "reason")

    supervisor.rewinds(customer, 0)
    customer.waits()
    assert statuses(customer) == ["asking", "cancelled"]
    customer.says("ann@example.com", "It doesn't fit", "yes")
    assert refunds() == [("1044", "30.00")]

    supervisor.rewinds(customer, 0)
    customer.waits()
    assert statuses(customer) == ["declined", "cancelled", "done"]
