"""What the product is for, in two browsers and on real processes."""

import os
import signal

from playwright.sync_api import expect

from tests import faults


def test_a_refund_survives_a_refresh_and_a_killed_worker_and_is_issued_once(
    stack, stack_orders, chat, new_browser
):
    order, email = stack_orders.take()
    chat.ask("I'd like my money back")
    assert "email" in chat.ask(f"it's #{order}")
    before = chat.transcript()
    chat.refresh()
    assert chat.transcript() == before

    with faults.stalled_shop(stack.database_url) as worker_of:
        chat.say(email)
        os.kill(worker_of(chat.conversation_id), signal.SIGKILL)
    assert "reason" in chat.wait_for_reply()
    assert "$129.00" in chat.press("It arrived damaged")
    assert "needs approval" in chat.press("Yes")
    assert stack_orders.refunds(order) == []

    admin = new_browser().new_page()
    admin.goto(f"{stack.url}/admin/chat/approval/?q={order}")
    admin.get_by_label("Username").fill("admin")
    admin.get_by_label("Password").first.fill(stack.admin_password)
    admin.get_by_role("button", name="Log in").click()
    admin.get_by_role("link", name=order).first.click()
    admin.get_by_role("button", name="Approve").click()

    expect(chat.bubbles.filter(has_text="has been issued")).to_have_count(1)
    assert stack_orders.refunds(order) == ["129.00"]
