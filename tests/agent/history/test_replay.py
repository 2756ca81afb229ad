from copy import deepcopy
from decimal import Decimal

import pytest

from agent.history.case_replay import CaseReplay
from agent.history.dry_run import ReplaySources
from agent.history.edits import BadEdit, as_json
from agent.history.turn_replay import TurnReplay
from tests.agent.flows.test_credit import attaches
from tests.agent.history.past import applicant, path, steps, turns
from tests.agent.talk import Customer, Operator


def replay_step(customer, node, alone=False, **edits):
    origin = next(step.origin for step in steps(customer) if step.node == node)
    replay = CaseReplay(customer.saver, customer.case.id, customer.case.flow, origin)
    return replay.run(ReplaySources(customer.ports), edits, alone=alone)


def replay_turn(customer, n, **message):
    replay = TurnReplay(customer.saver, customer.conversation, customer.flows, turns(customer)[n].checkpoint)
    return replay.run(ReplaySources(customer.ports), {"input": as_json(replay.state["input"]) | message})


def everything(customer):
    ports = customer.ports
    held = (ports.ledger.claims, ports.ledger.effects, ports.guesses.tries, ports.memory.profile)
    return deepcopy((held, ports.shop.orders_of("ann@example.com"), len(list(customer.saver.list(None)))))


@pytest.fixture
def refunded(customer, operator):
    customer.says("I want a refund", "1042", "ann@example.com", "it arrived broken", "yes")
    operator.approves()
    assert customer.case.status == "done"
    return customer


def test_a_replay_from_any_checkpoint_goes_the_real_way_and_writes_nothing(refunded):
    before = everything(refunded)

    for step in steps(refunded):
        replay = CaseReplay(refunded.saver, refunded.case.id, refunded.case.flow, step.origin)
        result = replay.run(ReplaySources(refunded.ports), {})
        assert path(result.replayed) == path(result.real), step.node
        assert result.replayed[-1].after["outcome"] == "done"
    for n in range(6):
        result = replay_turn(refunded, n)
        assert path(result.replayed) == path(result.real), n
        assert [(effect.name, effect.facts["amount"]) for effect in result.effects] == [("refund", 129)]

    assert everything(refunded) == before


def test_a_smaller_amount_would_have_needed_no_approval(refunded):
    result = replay_step(refunded, "confirm", amount="20.00")

    assert [step.node for step in result.real if step.question] == ["confirm", "await_approval"]
    assert [step.node for step in result.replayed if step.question] == ["confirm"]
    assert result.effects[0].facts["amount"] == Decimal("20.00")


def test_other_words_lead_elsewhere(refunded):
    result = replay_turn(refunded, 4, text="no")

    assert [step.after["outcome"] for step in result.replayed if step.node == "close"] == ["cancelled"]
    assert result.effects == []


@pytest.mark.parametrize("edits", [{"amount": "a lot"}, {"amount": "NaN"}, {"items": "all"}, {"amuont": "1"}])
def test_an_edit_that_does_not_fit_names_its_key(refunded, edits):
    with pytest.raises(BadEdit, match=next(iter(edits))):
        replay_step(refunded, "confirm", **edits)


def test_a_subgraph_is_replayed_with_its_parent_or_alone(shop):
    customer = applicant(shop)
    while customer.case.asking:
        attaches(customer, "scan.png")
    Operator(customer).approves()

    whole = replay_step(customer, "materials/ask_document")
    edited = replay_step(customer, "materials/ask_document", amount="900")
    alone = replay_step(customer, "materials/ask_document", alone=True)
    turn = replay_turn(customer, 12)

    assert [effect.name for effect in whole.effects] == ["credit_line"]
    assert edited.effects == [] and "has not confirmed" in edited.replayed[-1].error
    assert (path(alone.replayed), alone.effects) == (path(alone.real), [])
    assert path(alone.replayed)[-1] == "materials/follow_review"
    assert path(turn.replayed) == path(turn.real)
    assert len(shop.credit_lines) == 1


def test_a_one_time_code_is_not_mailed_again_nor_shown(shop):
    mails = []
    customer = Customer(shop, mail=lambda *mail: mails.append(mail))
    customer.says("change the address of order 1045. ann@example.com")
    code = customer.case.state["challenge"]["code"]
    assert code not in str([as_json(step.after) for step in steps(customer)])
    customer.says(code)

    for result in (replay_step(customer, "make_code"), replay_turn(customer, 0)):
        assert path(result.replayed) == path(result.real)
        assert result.replayed[-1].after["verified"] == "ann@example.com"
    assert len(mails) == 1
