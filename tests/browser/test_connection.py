from playwright.sync_api import expect

from tests.browser.chat_page import ChatPage


def test_messages_written_offline_are_sent_once_and_in_order(chat, page):
    page.context.set_offline(True)
    chat.wait_until("offline")
    for text in ("Hello", "Hello", "Thanks"):
        chat.say(text)
    expect(chat.unsent).to_have_text(["Hello", "Hello", "Thanks"])
    expect(page.locator("#outage")).to_contain_text("No connection")

    page.context.set_offline(False)
    chat.wait_for_reply()

    expect(chat.own_bubbles).to_have_text(["Hello", "Hello", "Thanks"])
    expect(page.locator("#outage")).to_be_empty()


def test_an_unsent_message_survives_a_refresh_and_still_answers_what_it_answered(wire, chat):
    chat.ask("Hello")
    seen = wire.seq
    wire.go_silent()
    chat.say("Thanks")
    expect(chat.unsent).to_have_text(["Thanks"])

    chat.refresh()
    chat.wait_for_reply()

    expect(chat.own_bubbles).to_have_text(["Hello", "Thanks"])
    assert wire.sent[-1] == wire.sent[-2]
    assert wire.sent[-1]["reply_to"] == seen


def test_a_reconnect_brings_what_was_missed_and_its_status_and_nothing_twice(wire, chat, page, stack):
    chat.ask("Hello")
    other = ChatPage(page.context.new_page(), stack.url)
    wire.go_silent()
    other.ask("I want a refund")
    expect(chat.tracker).to_be_hidden()

    wire.cut()

    expect(chat.bubbles).to_have_text(other.transcript())
    expect(chat.tracker).to_contain_text("Refund")


def test_a_socket_that_died_while_the_phone_slept_is_replaced(wire, page, stack):
    page.clock.install()
    chat = ChatPage(page, stack.url)
    wire.go_silent()

    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    with page.expect_websocket():
        page.clock.run_for(13_000)  # too short for the regular ping to have noticed

    assert chat.ask("Hello")


def test_the_typing_indicator_does_not_outlive_its_connection(wire, chat):
    wire.push(type="status", busy=True)
    wire.push(type="draft", text="Let me")
    expect(chat.typing).to_have_text("Let me", use_inner_text=True)

    wire.cut()

    expect(chat.typing).to_be_hidden()
    chat.wait_until("online")
    expect(chat.typing).to_be_hidden()


def test_a_message_that_must_wait_is_not_overtaken(wire, chat):
    wire.loses_sent = True
    chat.say("first")
    chat.say("second")
    expect(chat.unsent).to_have_count(2)
    wire.loses_sent = False

    wire.push(type="error", client_id=wire.sent[0]["client_id"], detail="Too fast.", retry_after=0.1)
    chat.wait_for_reply()

    expect(chat.own_bubbles).to_have_text(["first", "second"])


def test_a_refused_message_is_given_back_beside_what_was_typed_since(wire, chat):
    wire.loses_sent = True
    chat.say("first")
    chat.box.fill("second")

    wire.push(type="error", client_id=wire.sent[0]["client_id"], detail="Not allowed.")

    expect(chat.box).to_have_value("first\nsecond")
    expect(chat.problem).to_contain_text("Not allowed.")
    expect(chat.unsent).to_have_count(0)


def test_when_the_session_has_ended_the_unsent_message_opens_a_new_conversation(wire, chat, page):
    chat.ask("Hello")
    old = chat.conversation_id
    wire.go_silent()
    chat.say("Thanks")
    page.context.clear_cookies()

    wire.cut()

    expect(chat.own_bubbles).to_have_text(["Thanks"])
    assert chat.conversation_id != old
