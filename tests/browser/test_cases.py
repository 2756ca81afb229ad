from playwright.sync_api import expect

from tests.browser.chat_page import ChatPage

STAGES = [{"label": "Sent", "state": "done"}, {"label": "Checked", "state": "current"}]


def test_a_newcomer_on_a_phone_reaches_an_approval_by_buttons_alone(phone, stack):
    chat = ChatPage(phone, stack.url)
    expect(phone.locator("#welcome").get_by_text("Demo data")).to_be_visible()

    chat.request_refund()

    expect(chat.tracker).to_contain_text("Waiting for approval")
    expect(chat.tracker.locator("[aria-current=step]")).to_have_text("Approval")
    expect(chat.tracker.get_by_role("link")).to_have_attribute("href", "/admin/")
    expect(phone.locator(".card[data-kind=order]")).to_contain_text("Delivered")
    expect(phone.locator(".card[data-kind=summary]")).to_contain_text("It arrived damaged")
    expect(chat.typing).to_be_hidden()


def test_asking_for_news_during_an_approval_restarts_nothing_and_a_refresh_loses_nothing(chat):
    chat.request_refund()
    reply = chat.ask("Any news?")
    said = chat.transcript()

    chat.refresh()

    assert "order number" not in reply
    assert chat.transcript() == said
    expect(chat.tracker.locator(".case")).to_have_count(1)
    expect(chat.tracker).to_contain_text("Waiting for approval")


def test_a_refresh_restores_the_open_question_its_step_and_the_draft(chat):
    chat.demo_orders.first.click()
    chat.wait_for_reply()
    chat.box.fill("only the\nheadph")

    chat.refresh()

    expect(chat.box).to_have_value("only the\nheadph")
    expect(chat.replies.get_by_role("checkbox")).to_have_count(3)
    expect(chat.tracker.locator("[aria-current=step]")).to_have_text("Items")


def test_each_open_case_is_tracked_until_it_ends(wire, chat):
    def change(id, status, stages=STAGES):
        wire.push_event("case", id=id, title=id, status=status, waiting_for=None, stages=stages)

    change("Repair", "asking")
    change("Lookup", "asking", stages=[])
    change("Return", "waiting")
    expect(chat.tracker.get_by_role("heading")).to_have_text(["Return", "Repair"])

    change("Repair", "failed")
    expect(chat.tracker.get_by_role("heading")).to_have_text(["Return"])

    change("Return", "done")
    expect(chat.tracker).to_be_hidden()


def test_fresh_demo_orders_can_be_had_in_the_middle_of_a_conversation(chat, page):
    chat.ask("Hello")
    page.get_by_role("button", name="Demo orders").click()
    dialog = page.get_by_role("dialog")
    email = dialog.locator(".demo-email")
    expect(email).to_contain_text("@")
    old = email.inner_text()

    dialog.get_by_role("button", name="Get fresh orders").click()
    expect(email).not_to_have_text(old)
    new = email.inner_text()
    dialog.get_by_role("button", name="Start here").click()

    expect(dialog).to_be_hidden()
    expect(chat.own_bubbles.last).to_contain_text(new)
