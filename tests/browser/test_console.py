"""Two operators and a customer at once."""

from playwright.sync_api import expect

from tests.browser.axe import serious_faults
from tests.browser.conftest import PHONE
from tests.browser.console_page import Console
from tests.client import Customer


def test_a_request_appears_live_is_asked_about_and_the_second_operator_is_told(chat, console, stack_orders):
    order, email = stack_orders.take()
    mia, sam = console("mia"), console("sam")
    chat.ask(f"Refund order {order}, it arrived broken. My email is {email}")
    chat.press("Yes")

    for operator in (mia, sam):
        operator.rows.filter(has_text=order).click()
    mia.write("Was the box open?")
    chat.wait_for_text("Was the box open?")
    chat.ask("It was <b>sealed</b>")
    expect(sam.page.locator(".answer")).to_have_text("It was <b>sealed</b>")

    mia.box.press("Escape")
    mia.page.keyboard.press("l")
    mia.page.keyboard.type("100")
    mia.page.keyboard.press("Enter")
    mia.press("Approve")

    chat.wait_for_text("$100.00")
    expect(sam.page.locator("#decision")).to_contain_text("Mia")
    expect(sam.page.get_by_role("button", name="Approve")).to_have_count(0)
    assert stack_orders.refunds(order) == ["100.00"]


def test_a_takeover_with_a_note_and_a_saved_reply_leaves_the_case_where_it_stood(chat, console, stack_orders):
    order, email = stack_orders.take()
    mia, sam = console("mia"), console("sam", **PHONE)
    mia.go("chat/conversation/?show=waiting")
    chat.ask(f"I want a refund for order {order}")
    chat.ask("Can I talk to a person?")
    mia.page.locator(f"#row-{chat.conversation_id}").click()
    expect(mia.page.locator("#summary")).to_contain_text(order)

    mia.press("Take over")
    expect(chat.page.locator("#presence")).to_have_text("You're talking to Mia")
    mia.box.press_sequentially("/sor")
    mia.page.get_by_role("button", name="/sorry").click()
    mia.press("Send")
    chat.wait_for_text("I am sorry about that.")
    chat.say("Thank you")
    expect(mia.bubbles.last).to_contain_text("Thank you")

    sam.go(f"chat/conversation/{chat.conversation_id}/change/")
    sam.page.locator("#composer").get_by_text("Private note").click()
    sam.write("A regular: be generous")
    expect(mia.bubbles.last).to_contain_text("be generous")
    mia.press("Hand back")

    expect(chat.bubbles.last).to_contain_text("email")
    assert "reason" in chat.ask(email)
    assert "generous" not in chat.page.content()


def test_a_private_note_stays_one_and_an_address_in_a_reply_is_a_link(chat, console):
    mia = console("mia")
    chat.ask("The charger caught fire")
    mia.go(f"chat/conversation/{chat.conversation_id}/change/")
    expect(mia.page.locator("#handover")).to_contain_text("Urgent")
    modes = mia.page.locator("#composer")
    modes.get_by_label("Private note").click()
    mia.box.fill("Looks like a scam")

    mia.press("Take over")
    expect(mia.page.get_by_role("button", name="Hand back")).to_be_visible()
    expect(modes.get_by_label("Private note")).to_be_checked()
    modes.get_by_label("Reply").click()
    expect(mia.box).to_have_value("")
    mia.write("<b>See</b> (https://shop.example/a_(1)?x=1&y=2), 或www.shop.example/b。Or help@shop.example.")

    chat.wait_for_text("<b>See</b>")
    links = ["https://shop.example/a_(1)?x=1&y=2", "https://www.shop.example/b", "mailto:help@shop.example"]
    for bubble in (chat.bubbles.last, mia.bubbles.last):
        assert [link.get_attribute("href") for link in bubble.locator("a").all()] == links
    mia.page.reload()
    modes.get_by_label("Private note").click()
    expect(mia.box).to_have_value("Looks like a scam")
    assert "scam" not in chat.page.content()


def test_axe_finds_no_serious_fault_in_our_pages(new_browser, stack, stack_orders):
    customer = Customer(stack.url)
    customer.requests_refund(*stack_orders.take())
    admin = Console(new_browser().new_page(), stack.url, "admin", stack.admin_password)
    approval = admin.rows.last.get_attribute("href").removeprefix("/admin/")
    admin.go(f"chat/case/{customer.case['id']}/change/")
    trace = admin.page.get_by_role("link", name="Step by step").get_attribute("href").removeprefix("/admin/")
    pages = [
        "",
        approval,
        f"chat/conversation/{customer.id}/change/",
        trace,
        "chat/case/",
        "tuning/tuning/",
        "shop/refund/",
        "reports/dashboard/",
        "reports/example/",
        "reports/wording/",
        "analyst/result/",
        "storage/run/",
    ]

    faults = []
    for number, path in enumerate(pages):
        admin.page.emulate_media(color_scheme="dark" if number % 2 else "light")
        admin.go(path)
        faults += [f"{path} {fault}" for fault in serious_faults(admin.page)]

    assert not faults, "\n".join(faults)
