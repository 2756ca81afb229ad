from datetime import timedelta

from django.db.models.functions import Now

from chat.desk import takeover
from chat.models import Conversation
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
