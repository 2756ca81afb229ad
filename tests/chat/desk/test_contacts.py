"""A customer whom nobody can answer now."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from chat.desk.models import Timer
from chat.upkeep.storage import customers
from tests.chat.console.client import fire

PERSON = "I want to talk to a person"
MAIL = (Timer.Kind.SEND_CODE, Timer.Kind.TELL_CUSTOMER)


def test_outside_the_hours_they_are_told_when_and_asked_for_an_email(customer, agent, settings):
    agent.comes_online()
    opens = timezone.localdate() + timedelta(days=2)
    settings.STILLHERE_HOURS = f"{opens:%a} 9:30-17"

    reply = customer.says(PERSON)

    assert f"back on {opens:%B} {opens.day}, {opens.year} at 09:30 UTC" in reply and reply.count("?") == 1
    assert "which email address" in reply


def test_with_the_team_online_they_are_asked_only_when_nobody_has_answered(customer, agent):
    agent.comes_online()
    assert "email" not in customer.says(PERSON)

    fire(Timer.Kind.UNANSWERED)

    assert re.search(r"within 24 hours.*which email address", customer.bubbles()[-1][1])


def test_one_who_was_answered_in_time_is_not_asked(customer, agent):
    agent.comes_online()
    customer.says(PERSON)
    agent.does(customer, "reply", text="Hello")
    customer.sends("thanks a lot")

    fire(Timer.Kind.UNANSWERED)

    assert customer.bubbles()[-2:] == [("operator", "Hello"), ("customer", "thanks a lot")]


@pytest.mark.parametrize(
    "earlier", ["Where is order 1043? I'm ann@example.com", "my email is ann@example.com"]
)
def test_an_email_that_they_have_given_is_not_asked_for(customer, earlier):
    reply = customer.says(earlier, PERSON)

    assert "ann@example.com" in reply and "?" not in reply


def test_a_typed_address_gets_only_word_of_the_answer(customer, agent, mailoutbox):
    assert "eve@example.com" in customer.says(PERSON, "sure, its eve@example.com")
    agent.does(customer, "reply", text="Your parcel is at 1 Example Street")

    fire(*MAIL)

    [_, notice] = sorted(mailoutbox, key=lambda mail: "code" not in mail.subject)
    assert notice.to == ["eve@example.com"] and f"#conversation={customer.id}\n" in notice.body
    assert "Example Street" not in notice.body and "sh-" not in notice.message().as_string()
    assert "eve@example.com" in agent.reads(f"chat/conversation/{customer.id}/change/")
    assert [one.pk for one in customers.find("eve@example.com").conversations] == [customer.key]


def test_with_its_code_it_gets_the_answer_and_a_link_that_opens(customer, agent, mailoutbox):
    customer.says(PERSON, "eve@example.com")
    fire(*MAIL)
    code = re.search(r"\d{6}", mailoutbox[0].body)[0]

    assert "isn't the code" in customer.says(f"{(int(code) + 1) % 10**6:06}")
    assert "we'll email the answer" in customer.says(code)
    agent.does(customer, "reply", text="It is on its way")
    fire(*MAIL)

    assert "It is on its way" in mailoutbox[-1].body and "&key=" in mailoutbox[-1].body


def test_the_chat_cannot_be_used_to_flood_a_mailbox(customer, mailoutbox):
    customer.says(PERSON, *["eve@example.com"] * 6)
    fire(*MAIL)

    assert len(mailoutbox) == 3


def test_a_request_with_an_email_in_it_is_still_answered(customer):
    assert "shipped" in customer.says(PERSON, "meanwhile where is order 1043? ann@example.com")
