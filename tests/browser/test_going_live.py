"""From an empty installation to a paid refund, through the pages alone."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_faults
from tests.browser.chat_page import ChatPage
from tests.shop.records import a_line, an_order
from tests.shop.stores import STAND_INS
from tests.shop.stores.connecting import PRODUCTS
from tests.stack import Stack


@pytest.mark.parametrize("platform", STAND_INS)
def test_an_owner_connects_a_store_and_a_customer_is_paid(browser, platform):
    order = an_order(lines=[a_line("Shirt", "25.00", sku="M")])
    with (
        STAND_INS[platform]([order], PRODUCTS).running() as store,
        Stack({"STILLHERE_PRIVATE_ADDRESSES": "on"}, ["--workers", "1"]) as stack,
        browser.new_context(locale="en-US") as owners,
        browser.new_context(locale="en-US") as customers,
    ):
        page = owners.new_page()

        def press(name):
            page.get_by_role("button", name=name, exact=True).first.click()

        def go_on():
            assert serious_faults(page) == []
            page.get_by_role("link", name="Next step").click()

        page.goto(f"{stack.url}/admin/")
        page.locator("#id_username").fill("admin")
        page.locator("#id_password").fill(stack.admin_password)
        page.keyboard.press("Enter")
        page.get_by_label("Name", exact=True).fill("Kettle & Co")
        expect(page.locator("#preview header")).to_have_text("Kettle & Co")
        press("Save")
        go_on()

        if platform == "shopify":
            page.get_by_label("Shopify", exact=True).check()
            fields = {"Store address": store.url, "Client ID": store.client_id, "Client secret": "mistyped"}
        else:
            page.get_by_label("WooCommerce", exact=True).check()
            fields = {"Site address": store.url, "Consumer key": store.key, "Consumer secret": "mistyped"}
        for label, value in fields.items():
            page.get_by_label(label).fill(value)
        press("Test the connection")
        expect(page.locator(".result")).to_contain_text("does not accept")
        page.get_by_label(label).fill(store.secret)
        press("Save")
        expect(page.locator("#progress dd").first).to_contain_text("4 (")
        go_on()

        press("Take the pages of my store")
        expect(page.locator("#progress dd").first).to_have_text("1")
        go_on()
        expect(page.get_by_label("Every change to an order needs an operator")).to_be_checked()
        go_on()
        expect(page.locator("pre").first).to_contain_text(f"{stack.url}/widget.js")
        go_on()

        page.get_by_label("Order number").fill("1042")
        press("Open the chat")
        trial = ChatPage(page)
        trial.wait_until("online")
        assert "$25.00" in trial.ask("Refund my order 1042, it arrived torn")
        assert "approval" in trial.press("Yes")

        chat = ChatPage(customers.new_page(), stack.url)
        expect(chat.page).to_have_title("Kettle & Co support")
        expect(chat.demo_orders).to_have_count(0)
        assert "45 days" in chat.ask("What is your refund policy?")
        chat.ask("I want a refund for order 1042, it arrived torn. My email is ann@example.com")
        assert "approval" in chat.press("Yes") and store.effects() == []

        page.goto(f"{stack.url}/admin/")
        page.get_by_role("link", name="2 Approvals").click()
        page.locator("#rows .row").filter(has_not_text="Trial").click()
        press("Approve")
        chat.wait_for_text("has been paid")
        assert store.effects() == ["refund 25.00"]
