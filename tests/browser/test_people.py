"""What the page shows of operators, and what follows a case: the emailed link and the rating."""

from playwright.sync_api import expect

from tests.browser.axe import serious_faults
from tests.browser.chat_page import ChatPage
from tests.client import Operator

LINK = """
from chat import models
from chat.web import access
case = models.Case.objects.get(conversation="{id}")
print(access.link_to(case.conversation, case.details["email"]))
"""


def test_while_a_person_has_the_conversation_the_assistant_offers_nothing(wire, chat, page):
    header = page.locator("#presence")
    wire.push_event(text="Shall I go on?", choices=["Yes", "No"])
    expect(chat.replies).to_be_visible()

    wire.push_event("notice", text="Mia has joined the conversation.", with_person=True, name="Mia")
    wire.push(type="status", busy=True)
    wire.push_event(text="Your refund is approved.", choices=["Track an order"])
    wire.push_event(author="operator", text="Hello!", name="Mia")

    expect(chat.messages.last).to_contain_text("Mia")
    expect(header).to_have_text("You're talking to Mia")
    expect(chat.announcements.nth(1)).to_have_text("Mia has joined the conversation.")
    expect(chat.replies).to_be_hidden()
    expect(chat.typing).to_be_hidden()
    assert serious_faults(page) == []

    wire.push_event("notice", text="Mia has left.", with_person=False, name="Mia")
    wire.push_event(author="operator", text="Is the box open?", name="Li", question={"name": "enquiry"})
    expect(header).to_contain_text("Assistant")
    expect(chat.messages.last).to_contain_text("A question about your request")
    expect(chat.box).to_have_attribute("placeholder", "Write to Li…")


def test_an_emailed_link_opens_the_outcome_on_a_phone_where_it_is_rated(chat, page, phone, stack):
    expect(chat.demo_orders.first).to_be_visible()
    assert serious_faults(page) == []
    chat.request_refund()
    page.emulate_media(color_scheme="dark")
    assert serious_faults(page) == []
    chat.id = chat.conversation_id
    Operator(stack.url, stack.run("token", "admin").stdout.strip()).approves(chat)
    fragment = stack.run("shell", "-c", LINK.format(id=chat.id)).stdout.partition("#")[2].strip()

    away = ChatPage(phone, f"{stack.url}/#{fragment.partition('&')[0]}")
    expect(away.problem).to_contain_text("cannot open its conversation here")
    phone.goto(f"{stack.url}/#{fragment}")
    phone.get_by_role("button", name="4 out of 5").tap()

    assert "key" not in phone.url
    expect(page.get_by_role("button", pressed=True)).to_have_accessible_name("4 out of 5")
    assert away.transcript() == chat.transcript()
    assert serious_faults(phone) == []
