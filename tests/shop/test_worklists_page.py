from playwright.sync_api import expect

from tests.browser.chat_page import ChatPage


def test_staff_work_off_what_an_exchange_and_a_cancellation_left(stack, browser):
    context, faults = browser.new_context(locale="en-US"), []
    context.on("weberror", lambda error: faults.append(error.error.stack))
    context.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
    chat, page = ChatPage(context.new_page()), context.new_page()
    with chat.page.expect_response("**/demo/orders") as placed:
        chat.page.goto(stack.url)
    orders = {order["title"]["en"]: order for order in placed.value.json()["orders"]}
    pending, delivered = orders["An order not yet shipped"], orders["A jacket that doesn't fit"]
    chat.wait_until("online")
    for message in (delivered["message"]["en"], "XL", "yes", pending["message"]["en"], "yes"):
        chat.ask(message)
    page.goto(f"{stack.url}/admin/shop/refund/")
    page.get_by_label("Username").fill("admin")
    page.locator("[name=password]").fill(stack.admin_password)
    page.get_by_role("button", name="Log in").click()
    page.wait_for_url("**/shop/refund/")

    for worklist, order, state in (
        ("charge", delivered, "collected"),
        ("exchange", delivered, "sent"),
        ("refund", pending, "paid"),
    ):
        page.goto(f"{stack.url}/admin/shop/{worklist}/?q={order['id']}")
        page.get_by_role("button", name=f"Mark {state}: {order['id']}").click()
        expect(page.get_by_text("Marked: 1.")).to_be_visible()
        expect(page.locator("#result_list")).to_contain_text(state.capitalize())
        assert page.url.endswith(f"?q={order['id']}")

    chat.wait_for_text("has been paid")
    context.close()
    assert faults == []
