import time
from uuid import uuid4

import jwt
import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_faults
from tests.browser.host_site import Widget, host_site
from tests.browser.test_conversations import NO_STORAGE
from tests.chat.web.attachments.samples import picture
from tests.waiting import wait_for

PHOTO = {"name": "dent.png", "mimeType": "image/png", "buffer": picture()}


@pytest.fixture(scope="module")
def site(stack):
    with host_site(stack.url) as url:
        yield url


@pytest.fixture
def sign(stack):
    return lambda email, lasts=600: jwt.encode(
        {"email": email, "exp": time.time() + lasts}, stack.identity_secret
    )


def test_a_guest_keeps_transcript_photo_and_draft_across_pages_with_no_cookie_and_no_storage(page, site):
    page.add_init_script(f"if (window !== top) {{{NO_STORAGE}}}")
    widget = Widget(page, site).open()
    widget.page.locator("#chooser").set_input_files(PHOTO)
    widget.ask("Hello")
    widget.box.fill("And ano")
    page.wait_for_function("() => Object.values(localStorage).includes('\"And ano\"')")

    page.goto(f"{site}/another-page")

    expect(widget.own_bubbles).to_have_text(["Hello"])
    expect(widget.box).to_have_value("And ano")
    expect(widget.page.get_by_alt_text("dent.png")).to_have_js_property("naturalWidth", 64)
    assert page.context.cookies() == []
    assert serious_faults(page) == serious_faults(page.frames[1]) == []


def test_an_identity_carries_the_conversation_to_a_phone_and_replies_count_as_unread(page, phone, site, sign):
    url = f"{site}/?identity={sign(f'{uuid4()}@example.com')}"
    desk = Widget(page, url).open()
    desk.ask("Hello")
    desk.box.press("Escape")
    expect(desk.launcher).to_be_focused()

    hand = Widget(phone, url).open()
    hand.ask("Thanks")

    expect(hand.own_bubbles).to_have_text(["Hello", "Thanks"])
    expect(desk.launcher).to_have_text("1")
    page.reload()
    expect(desk.launcher).to_have_accessible_name("Chat with Stillhere, unread messages: 1")
    expect(desk.open().launcher).to_have_text("0")
    assert phone.locator("iframe").bounding_box() == {"x": 0, "y": 0, **phone.viewport_size}
    hand.page.get_by_role("button", name="Close the chat").tap()
    expect(phone.locator("iframe")).to_be_hidden()


def test_nothing_of_a_user_is_left_in_any_tab_once_the_host_has_another_or_none(page, site, sign):
    ann, bob = (f"{site}/?identity={sign(f'{uuid4()}@example.com')}" for _ in range(2))
    widget = Widget(page, ann).open()
    widget.ask("Hello")
    widget.box.fill("Ann's draft")
    other = Widget(page.context.new_page(), ann).open()
    expect(other.box).to_have_value("Ann's draft")

    page.goto(bob)

    for tab in (widget, other):
        expect(tab.page.locator("#welcome")).to_be_visible()
        expect(tab.box).to_have_value("")
    widget.ask("Thanks")
    expect(other.bubbles).to_have_count(0)
    bobs = widget.conversation_id
    page.evaluate("Stillhere.logout()")
    expect(widget.page.locator("#welcome")).to_be_visible()
    assert bobs not in page.evaluate("JSON.stringify(localStorage)")


def test_the_back_button_does_not_undo_a_logout(page, site, sign):
    email = f"{uuid4()}@example.com"
    first, second = (f"{site}/{lasts}?identity={sign(email, lasts)}" for lasts in (600, 700))
    widget = Widget(page, site).open()
    page.goto(first)
    widget.wait_until("online")
    widget.ask("Hello")
    page.go_back()
    page.go_forward()
    expect(widget.own_bubbles).to_have_text(["Hello"])
    page.goto(second)
    page.evaluate("Stillhere.logout()")
    page.goto(f"{site}/goodbye")

    for _ in (second, first):
        page.go_back()
        expect(widget.page.locator("#welcome")).to_be_visible()
        expect(widget.bubbles).to_have_count(0)

    page.goto(second)
    expect(widget.own_bubbles).to_have_text(["Hello"])


def test_the_chat_goes_on_when_the_site_swaps_its_body_and_follows_who_the_new_one_names(page, site, sign):
    token = sign(f"{uuid4()}@example.com")
    widget = Widget(page, f"{site}/?identity={token}").open()
    widget.ask("Hello")
    page.frames[1].evaluate("window.sameFrame = true")
    as_turbo_does = """identity => new Promise((onload) => {
        const tag = Object.assign(document.createElement("script"), { src: document.scripts[0].src, onload });
        tag.dataset.identity = identity;
        document.body.replaceWith(document.createElement("body"));
        document.body.append(tag);
    })"""

    page.evaluate(as_turbo_does, token)
    widget.ask("Thanks")
    assert page.frames[1].evaluate("window.sameFrame")

    page.evaluate("document.documentElement.replaceChildren(document.head, document.body)")
    expect(widget.own_bubbles).to_have_text(["Hello", "Thanks"])

    for identity in ("", token):  # signed out, and then a snapshot from before that
        page.evaluate(as_turbo_does, identity)
        expect(widget.page.locator("#welcome")).to_be_visible()
    expect(widget.launcher).to_have_count(1)


def test_the_host_is_asked_for_a_new_identity_when_its_own_has_expired(page, site, sign):
    email = f"{uuid4()}@example.com"
    widget = Widget(page, f"{site}/?identity={sign(email, lasts=-5)}")
    page.evaluate(
        "token => addEventListener('stillhere:expired', () => Stillhere.identify(token))", sign(email)
    )

    assert widget.open().ask("Hello")


def test_a_site_that_is_not_listed_gets_a_link_in_place_of_the_chat(browser, stack):
    with host_site(stack.url, "127.0.0.2") as url, browser.new_context() as context:
        page = context.new_page()
        page.clock.install()
        widget = Widget(page, url)
        with page.expect_console_message(lambda line: "frame-ancestors" in line.text):
            widget.launcher.click()

        def gave_up():
            page.clock.fast_forward(5000)
            return page.get_by_role("link", name="Open the chat in a new tab").is_visible()

        wait_for(gave_up, "the link", timeout=30)
