import pytest
from playwright.sync_api import expect

from tests.browser.chat_page import ChatPage


@pytest.mark.parametrize("composing", [{"isComposing": True}, {"keyCode": 229}], ids=["standard", "safari"])
def test_the_enter_that_ends_a_composition_sends_nothing(chat, composing):
    chat.box.fill("ni hao")

    chat.box.dispatch_event("keydown", {"key": "Enter", **composing})

    expect(chat.box).to_have_value("ni hao")
    chat.ask("你好")
    expect(chat.own_bubbles).to_have_text(["你好"])


def test_shift_enter_breaks_the_line_and_markup_stays_text(chat, page):
    chat.say("   ")
    chat.box.fill("<b>one</b>")
    page.keyboard.press("Shift+Enter")
    page.keyboard.type("<i>two")
    page.get_by_role("button", name="Send", exact=True).click()
    chat.wait_for_reply()

    assert chat.own_bubbles.all_inner_texts() == ["<b>one</b>\n<i>two"]
    expect(chat.conversations).to_contain_text("<b>one</b>")
    chat.refresh()
    expect(chat.box).to_have_value("")


def test_the_limit_counts_characters_as_the_server_does(chat):
    chat.say("a" * 8001)
    expect(chat.problem).to_contain_text("8,000")
    expect(chat.box).to_have_value("a" * 8001)

    chat.ask("a" * 7999 + "😀")

    expect(chat.own_bubbles).to_have_text(["a" * 7999 + "😀"])
    expect(chat.problem).to_be_empty()


def test_a_phone_neither_zooms_in_on_the_box_nor_covers_it_with_its_keyboard(phone, stack):
    chat = ChatPage(phone, stack.url)
    chat.ask("Hello")
    assert chat.box.evaluate("box => parseFloat(getComputedStyle(box).fontSize)") >= 16

    # What iOS does: the visible part shrinks and is pushed down, and the page keeps its size.
    phone.evaluate("""() => {
        Object.defineProperties(visualViewport, {height: {value: 400}, offsetTop: {value: 100}});
        visualViewport.dispatchEvent(new Event("resize"));
    }""")

    box = chat.box.bounding_box()
    assert box["y"] + box["height"] <= 500
    assert phone.locator("header").bounding_box()["y"] == 100
