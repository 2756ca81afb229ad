import os
import signal

import psycopg
import pytest

from tests.chat.desk.webhooks.receiver import SECRET, Receiver
from tests.client import Customer, Operator
from tests.stack import Stack
from tests.waiting import wait_for

pytestmark = pytest.mark.usefixtures("processes")

ORDER = (
    "order_id,email,status,placed_on,delivered_on,item,quantity,unit_price,currency\n"
    "7001,ann@example.com,delivered,2020-01-20,2020-01-25,Headphones,1,129.00,USD\n"
)


def test_every_milestone_arrives_though_the_worker_is_killed_while_it_sends():
    with Receiver() as receiver:
        env = {
            "STILLHERE_WEBHOOK_URLS": receiver.url,
            "STILLHERE_WEBHOOK_SECRET": SECRET,
            "STILLHERE_RETURN_DAYS": "36500",
        }
        with Stack(env, ["--no-demo", "--workers", "1"]) as stack:
            (stack.folder / "orders.csv").write_text(ORDER)
            stack.run("import_data", "orders", "orders.csv")
            operator = Operator(stack.url, stack.run("token", "admin").stdout.strip())
            database_url = stack.database_url
            customer, receiver.answers = Customer(stack.url), [("trickle", {})]

            customer.says("Refund order 7001, it arrived broken. My email is ann@example.com")
            wait_for(lambda: receiver.received, "the first try")
            os.kill(*stack.pids("worker"), signal.SIGKILL)
            with psycopg.connect(database_url) as database:  # rather than wait for the lease
                database.execute("UPDATE webhooks_delivery SET leased_until = now() WHERE lease IS NOT NULL")
            wait_for(lambda: len(receiver.received) == 2, "the second try")
            customer.says("yes")
            operator.approves(customer, amount="100.00", note="As a goodwill gesture")
            customer.says("Talk to a person")
            wait_for(lambda: len(receiver.received) == 8, "the other webhooks")
            case = customer.case["id"]

    assert receiver.ids[0] == receiver.ids[1] and len(set(receiver.ids)) == 7
    data = {webhook["type"]: webhook["data"] for webhook in receiver.received}
    assert data.pop("message.created").keys() == {"conversation", "seq", "channel", "with_team"}
    about = {"conversation": customer.id, "case": case, "flow": "refund", "order": "7001"}
    asked = about | {"approval": 1, "amount": "129.00", "currency": "USD"}
    assert data == {
        "approval.requested": asked | {"status": "pending"},
        "approval.decided": asked | {"status": "approved", "approved_amount": "100.00"},
        "case.finished": about | {"status": "done", "passed_to": None},
        "handoff.requested": {"conversation": customer.id, "urgent": False},
    }
