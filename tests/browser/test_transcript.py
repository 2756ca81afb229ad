from playwright.sync_api import expect

from tests.browser.chat_page import ChatPage
from tests.browser.wire import Wire


def push_many(wire, chat, count):
    for number in range(count):
        wire.push_event(author=("customer", "assistant")[number % 2], text=f"Message {number}")
    expect(chat.bubbles).to_have_count(count)


def test_messages_with_one_timestamp_keep_their_order_and_a_repeat_is_dropped(wire, chat):
    wire.push_event(author="customer", text="Question", client_id="1")
    wire.push_event(text="Answer")
    wire.seq -= 1
    wire.push_event(text="Answer")
    wire.push_event(author="operator", text="Afterword", name="Ada")

    expect(chat.bubbles).to_have_text(["Question", "Answer", "Afterword"])
    expect(chat.messages.last).to_contain_text("Ada")


def test_the_page_keeps_still_while_the_customer_reads_above(wire, chat, page):
    push_many(wire, chat, 40)
    expect(chat.bubbles.last).to_be_in_viewport()
    reading = chat.bubbles.nth(10)
    reading.scroll_into_view_if_needed()
    expect(page.get_by_role("button", name="Latest message")).to_be_visible()
    place = reading.bounding_box()

    wire.push_event("case", id="1", title="Refund", status="waiting", waiting_for="approval", stages=[])
    wire.push_event(text="News")
    expect(page.get_by_role("button", name="New messages")).to_be_visible()
    page.evaluate("new Promise(drawn => requestAnimationFrame(() => setTimeout(drawn)))")

    assert abs(reading.bounding_box()["y"] - place["y"]) <= 1
    page.get_by_role("button", name="New messages").click()
    expect(chat.bubbles.last).to_be_in_viewport()


def test_a_reply_after_a_thousand_messages_redraws_none_of_them(wire, chat, page):
    push_many(wire, chat, 1000)
    page.evaluate("""() => {
        window.changes = 0;
        new MutationObserver(records => changes += records.length).observe(
            document.getElementById("transcript"), {subtree: true, childList: true, attributes: true});
    }""")

    wire.push_event(text="One more")

    expect(chat.bubbles.filter(has_text="One more")).to_be_in_viewport()
    assert page.evaluate("changes") == 1


def test_a_screen_reader_hears_the_finished_reply_once(wire, chat, page):
    chat.ask("Hello")
    chat.refresh()
    wire.push(type="status", busy=True)
    for text in ("You have", "You have 30"):
        wire.push(type="draft", text=text)
        expect(chat.typing).to_contain_text(text)
    assert "You have" not in page.locator("main").aria_snapshot()
    expect(chat.announcements).to_have_count(0)

    wire.push_event(text="You have **30 days**.", html="<p>You have <b>30 days</b>.</p>", choices=["Thanks"])

    expect(chat.announcements).to_have_text(["Assistant: You have 30 days. You can answer: Thanks"])
    expect(page.get_by_role("log")).to_have_attribute("aria-live", "off")
    expect(chat.typing).not_to_contain_text("You have")


def test_only_the_assistants_html_is_markup_and_only_web_addresses_are_links(wire, chat):
    sources = [{"title": "Returns", "url": "/help/returns"}, {"title": "Odd", "url": "javascript:void(0)"}]
    wire.push_event(text="**a**", html="<p><strong>a</strong></p>", sources=sources)
    wire.push_event(text="<strong>b</strong>", card={"kind": "not_invented_yet"})
    wire.push_event(author="operator", text="c", html="<strong>c</strong>")

    expect(chat.bubbles).to_have_text(["a", "<strong>b</strong>", "c"])
    expect(chat.bubbles.locator("strong")).to_have_text(["a"])
    expect(chat.messages.get_by_role("link")).to_have_text(["Returns"])


def test_a_products_card_has_its_picture_and_links_only_to_the_web(phone, stack):
    picture = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle cx="4" cy="4" r="4"/></svg>'
    )
    phone.route(
        "https://shop.example/*", lambda route: route.fulfill(content_type="image/svg+xml", body=picture)
    )
    wire = Wire(phone)
    chat = ChatPage(phone, stack.url)
    mug = {
        "kind": "product",
        "title": "Mug",
        "price": "$14.00",
        "status": "in_stock",
        "status_label": "In stock",
    }
    mug |= {"rows": [["colour", "white"]], "link_label": "View in the shop"}

    wire.push_event(
        text="a", card=mug | {"url": "https://shop.example/mug", "image": "https://shop.example/mug.svg"}
    )
    wire.push_event(text="b", card=mug | {"title": "Cup", "url": "javascript:alert(1)", "image": None})

    expect(phone.get_by_role("group", name="Cup")).to_contain_text("In stock")
    expect(chat.messages.get_by_role("link")).to_have_attribute("href", "https://shop.example/mug")
    expect(phone.locator(".card img")).to_have_js_property("naturalWidth", 9)


def test_a_comparison_of_four_products_scrolls_within_a_phones_width(phone, stack):
    wire = Wire(phone)
    chat = ChatPage(phone, stack.url)
    columns, row = ["", "Aero", "Bass", "Calm", "Dune"], ["Price", "$1", "$2", "$3", "$4"]
    table = {"kind": "table", "title": "Headphones", "columns": columns, "rows": [row], "highlight": 2}
    wire.push_event(text="x" * 300, card=table)
    wire.push_event(text="Your code", card={"kind": "code", "title": "Demo code", "code": "004217"})
    expect(phone.get_by_role("group", name="Demo code")).to_contain_text("004217")
    expect(phone.get_by_role("columnheader", name="Bass")).to_contain_text("Recommended")

    phone.get_by_role("cell", name="$4").scroll_into_view_if_needed()

    expect(phone.get_by_role("cell", name="$4")).to_be_in_viewport(ratio=0.9)
    expect(phone.get_by_role("rowheader", name="Price")).to_be_in_viewport(ratio=0.9)
    assert chat.page.locator("#scroller").evaluate("area => area.scrollWidth === area.clientWidth")
