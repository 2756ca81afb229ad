"""Two operators and a customer at once."""

from uuid import uuid4

from playwright.sync_api import expect

from tests.browser.axe import serious_faults
from tests.browser.conftest import PHONE
from tests.chat.web.attachments.samples import picture

# Headless Chromium shows and sounds nothing, so what it is asked for is noted.
LISTENING = """
window.alerts = [];
Object.defineProperty(Notification, "permission", { value: "granted" });
document.hasFocus = () => false;
ServiceWorkerRegistration.prototype.showNotification = async (title) => alerts.push(title);
OscillatorNode.prototype.start = () => alerts.push("sound");
OscillatorNode.prototype.stop = () => {};
"""


def test_two_operators_work_one_conversation_to_its_end(chat, console, stack_orders):
    number, email = stack_orders.take()
    word, mia, sam = f"w{uuid4().hex[:8]}", console("mia"), console("sam", **PHONE)
    mia.page.add_init_script(LISTENING)
    with mia.page.expect_response("**/pulse*"):
        mia.go("chat/conversation/?show=unassigned")
    mia.page.locator("[name=q]").click()
    chat.ask(f"Where is order {number}? My email is {email}")
    chat.ask(f"I want to talk to a person about {word}")
    mia.page.wait_for_function("() => alerts.includes('sound') && alerts.includes('A customer is waiting')")

    for operator in (mia, sam):
        operator.go(f"chat/conversation/?q={word}")
        operator.rows.click()
    expect(mia.page.locator("#viewers")).to_have_text("Also here: Sam")
    expect(sam.page.locator("#viewers")).to_have_text("Also here: Mia")

    mia.page.locator("#files").set_input_files(
        {"name": "label.png", "mimeType": "image/png", "buffer": picture()}
    )
    mia.write("Here is your label")
    expect(chat.page.get_by_role("img", name="label.png")).to_be_visible()
    expect(sam.bubbles.last).to_contain_text("label.png")

    sam.page.get_by_label("Tags").fill("VIP")
    sam.page.keyboard.press("Enter")
    expect(mia.page.get_by_role("link", name="#vip", exact=True)).to_be_visible()
    sam.press("Prepare")
    mia.press("Approve $129.00")
    chat.wait_for_text("has been issued")
    expect(sam.page.locator("#orders")).to_contain_text("Refunded $129.00")
    assert serious_faults(mia.page) == []
    assert sam.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    mia.page.get_by_label("Snooze").select_option("tomorrow")
    expect(sam.page.locator("#heading")).to_contain_text("Snoozed")
    chat.say("One more thing")
    expect(sam.page.locator("#heading")).to_contain_text("Needs a reply")
    sam.press("Resolve")
    expect(mia.page.locator("#heading")).to_contain_text("Resolved")
