from datetime import timedelta

import pytest
from django.db.models.functions import Now

from chat.desk import takeover
from chat.models import Conversation
from tests.chat.console.client import approval_of
from tests.chat.in_process import refunds


def test_the_assistant_is_silent_until_the_hand_back_and_the_case_goes_on(customer, agent):
    customer.says("Refund order 1044, it arrived broken. My email is ann@example.com")
    agent.does(customer, "reply", text="Shall I send a new one?", client_id="1")
    agent.does(customer, "reply", text="Shall I send a new one?", client_id="1")

    assert customer.says("yes") == ""
    assert customer.bubbles()[-2:] == [("operator", "Shall I send a new one?"), ("customer", "yes")]

    agent.does(customer, "hand_back")
    customer.waits()
    assert (customer.case["asking"], refunds()) == ("confirm", [])
    customer.says("yes")
    assert refunds() == [("1044", "30.00")]


def test_a_customer_is_told_the_truth_about_who_is_online(customer, agent, viewer):
    viewer.comes_online()
    alone = customer.says("I want to talk to a person")
    agent.comes_online()

    assert "online" in alone
    assert customer.says("Let me speak to a human") != alone
    assert customer.id in agent.reads("chat/conversation/?show=waiting")


def test_a_private_note_reaches_no_customer_route(customer, agent):
    customer.says("Hello")
    agent.does(customer, "note", text="Has complained before")

    assert "Has complained before" in agent.reads(f"chat/conversation/{customer.id}/change/")
    assert "complained" not in f"{customer.events()} {customer.standing()}"


def test_an_assigned_conversation_is_among_that_operators_own(customer, agent, supervisor):
    customer.says("Hello")

    supervisor.does(customer, "assign", assignee=agent.user.pk)

    assert customer.id in agent.reads("chat/conversation/?show=mine")
    assert customer.id not in supervisor.reads("chat/conversation/?show=mine")
    assert customer.says("Hello again")


def test_nobody_writes_into_silence_after_the_team_has_left(customer, agent):
    agent.does(customer, "take_over")
    customer.says("Are you there?")
    Conversation.objects.update(updated_at=Now() - timedelta(minutes=5))

    takeover.end_unattended()

    assert "Nobody from our team is online" in customer.events()[-1]["text"]
    assert "shipped" in customer.says("Where is order 1043? My email is ann@example.com")


def is_waiting(customer, operator):
    return customer.id in operator.reads("chat/conversation/?show=waiting")


def test_a_customer_waits_until_a_person_has_answered_whatever_else_happens(customer, agent, supervisor):
    customer.requests_refund()
    customer.says("I want to talk to a person")
    agent.does(customer, "take_over")
    assert is_waiting(customer, agent)
    agent.does(customer, "reply", text="Hello")
    assert not is_waiting(customer, agent)

    customer.says("Is it approved?")
    agent.decides(customer, "approve")
    customer.waits()
    supervisor.does(customer, "take_over")
    supervisor.does(customer, "note", text="Mine now")

    assert approval_of(customer).status == "approved" and is_waiting(customer, agent)


def test_a_note_that_is_sent_again_is_kept_once(customer, agent):
    for client_id in "112":
        agent.does(customer, "note", text="A regular", client_id=client_id)

    assert Conversation.objects.get().notes.count() == 2


def deactivate(user):
    user.is_active = False
    user.save()


def take_role(user):
    user.groups.clear()
    takeover.release_former_operators()  # as the scheduler does


@pytest.mark.parametrize("remove", [deactivate, take_role, lambda user: user.delete()])
def test_a_former_operators_conversations_go_back_to_waiting(customer, agent, supervisor, remove):
    customer.says("Hello")
    agent.does(customer, "reply", text="Let me look")

    remove(agent.user)

    assert Conversation.objects.get().operator is None and is_waiting(customer, supervisor)
    assert "Mia has left. Someone else" in customer.events()[-1]["text"]
    assert "shipped" in customer.says("Where is order 1043? My email is ann@example.com")
