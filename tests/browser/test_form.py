from uuid import uuid4

from playwright.sync_api import expect

from tests.browser.axe import serious_faults
from tests.browser.host_site import Widget, host_site
from tests.chat.applicant import identity


def test_each_field_is_checked_and_kept_at_once_and_another_device_goes_on(page, phone, stack):
    with host_site(stack.url) as site:
        url = f"{site}/?identity={identity(f'{uuid4()}@example.com', stack.identity_secret)}"
        desk = Widget(page, url).open()
        desk.ask("I want to pay in instalments")
        field = desk.page.get_by_label

        field("Amount (USD)").fill("lots")
        field("Amount (USD)").press("Tab")
        expect(field("Amount (USD)")).to_have_accessible_description("Please give a sum, such as 1,200.")
        field("Amount (USD)").fill("1.2k")
        field("Term").select_option("6 months")
        field("Term").focus()
        expect(field("Amount (USD)")).to_have_value("1200")
        desk.page.get_by_role("button", name="Continue").click()

        expect(field("Full name")).to_be_focused()
        field("Full name").fill("Ann Lee")
        field("Phone").fill("555 01")
        expect(field("Full name")).to_have_accessible_description("Saved")
        expect(field("Phone")).to_have_value("555 01")
        assert serious_faults(page.frames[1]) == []

        hand = Widget(phone, url).open()
        expect(hand.page.get_by_label("Full name")).to_have_value("Ann Lee")
        assert "address" in hand.ask("555 010 0199")
        expect(hand.own_bubbles).to_have_text(["I want to pay in instalments", "555 010 0199"])
