from playwright.sync_api import expect

from tests.browser.chat_page import ChatPage

NO_STORAGE = """
for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, {get() { throw new DOMException("Denied", "SecurityError"); }});
}
navigator.locks.request = () => Promise.reject(new DOMException("Denied", "SecurityError"));
"""


def test_two_new_tabs_that_write_before_they_are_connected_share_one_conversation(new_browser, stack):
    context, held = new_browser(), []
    context.route("**/api/v1/session", lambda route: held.append(route))
    tabs = [ChatPage(context.new_page()) for _ in range(2)]
    for tab, text in zip(tabs, ("Hello", "Thanks"), strict=True):
        tab.page.goto(stack.url)
        tab.say(text)
    expect(tabs[0].unsent).to_have_count(2)
    assert len(held) == 1

    context.route("**/api/v1/session", lambda route: route.continue_())
    held[0].continue_()

    for tab in tabs:
        expect(tab.own_bubbles).to_have_text(["Hello", "Thanks"])
        expect(tab.conversations).to_have_count(1)


def test_tabs_show_the_same_messages_draft_and_conversation(chat, page, stack):
    other = ChatPage(page.context.new_page(), stack.url)

    chat.box.fill("Hel")
    expect(other.box).to_have_value("Hel")
    chat.ask("Hello")
    expect(other.bubbles).to_have_text(chat.transcript())
    expect(other.box).to_have_value("")

    other.start_conversation()
    other.ask("Thanks")
    expect(chat.own_bubbles).to_have_text(["Thanks"])


def test_an_old_conversation_reopens_with_its_draft_and_stays_open_after_a_refresh(phone, stack):
    chat = ChatPage(phone, stack.url)
    chat.ask("I want a refund")
    chat.box.fill("104")
    chat.start_conversation()
    expect(chat.tracker).to_be_hidden()
    expect(chat.box).to_have_value("")
    chat.ask("Hello")

    phone.get_by_role("button", name="Your conversations").click()
    phone.get_by_role("dialog").get_by_role("button", name="I want a refund").click()
    expect(phone.get_by_role("dialog")).to_be_hidden()
    chat.refresh()

    expect(chat.own_bubbles).to_have_text(["I want a refund"])
    expect(chat.box).to_have_value("104")
    expect(chat.tracker).to_be_visible()


def test_a_message_left_unsent_in_another_conversation_is_still_delivered(wire, chat, page):
    wire.go_silent()
    chat.say("Hello")
    left = chat.conversation_id

    with page.expect_response(f"**/conversations/{left}/messages") as delivery:
        chat.start_conversation()

    assert delivery.value.status == 202
    chat.conversations.last.click()
    expect(chat.own_bubbles).to_have_text(["Hello"])


def test_the_page_works_where_storage_throws(page, stack):
    page.add_init_script(NO_STORAGE)
    chat = ChatPage(page, stack.url)
    chat.ask("Hello")
    chat.start_conversation()
    chat.ask("Thanks")
    chat.conversations.last.click()

    chat.refresh()

    expect(chat.own_bubbles).to_have_text(["Hello"])


def test_an_announced_transfer_reaches_an_operator_whose_reply_reaches_the_page(chat, page, stack):
    assert "our team" in chat.ask("I want to talk to a human")

    # In the same browser, as in the demo. Signing in replaces the session's key and the CSRF token.
    admin = page.context.new_page()
    admin.goto(f"{stack.url}/admin/chat/conversation/?show=waiting")
    admin.locator("[name=username]").fill("admin")
    admin.locator("[name=password]").fill(stack.admin_password)
    admin.keyboard.press("Enter")
    admin.locator(f"a[href*='{chat.conversation_id}']").first.click()
    admin.locator("textarea[name=text]").fill("How can I help?")
    admin.locator("#send").click()

    expect(chat.messages.last).to_have_attribute("data-author", "operator")
    expect(chat.bubbles.last).to_have_text("How can I help?")
    chat.start_conversation()
    expect(chat.conversations).to_have_count(2)


def test_an_open_chat_is_told_of_its_erasure_and_goes_on_empty(chat, stack):
    chat.ask("My name is Ada")
    chat.box.fill("And my address is")
    erased = chat.conversation_id

    stack.run("erase_customer", erased)

    expect(chat.page.locator("#transcript").get_by_text("has been erased")).to_be_in_viewport()
    chat.wait_until("online")
    expect(chat.page.locator("#welcome")).to_be_hidden()
    expect(chat.bubbles).to_have_count(0)
    expect(chat.box).to_have_value("")
    assert "Ada" not in chat.ask("What's my name?") + chat.page.locator("body").inner_text()
    assert chat.conversation_id != erased
