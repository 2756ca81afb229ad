"""One task's conversation. The customer answers what is asked, and says yes without checking."""

import time
from dataclasses import dataclass

import jwt

from bench.retail.phrases import Script
from bench.retail.tasks import Record, Task
from tests.client import Customer, Operator
from tests.mailbox import Mailbox

MAX_MESSAGES = 12  # for one request


@dataclass(frozen=True)
class Stage:
    url: str
    identity_secret: str
    operator: Operator
    mailbox: Mailbox


@dataclass(frozen=True)
class Played:
    conversation: str
    events: list[Record]
    approvals: int
    restated: int  # requests that were not understood as they were first put

    @property
    def messages(self) -> int:
        return sum(event["author"] == "customer" for event in self.events)


def play(task: Task, stage: Stage) -> Played:
    claims = {"email": task.email, "exp": time.time() + 3600}
    signed = {"identity": jwt.encode(claims, stage.identity_secret)} if task.id % 2 else {}
    customer, approvals, restated = Customer(stage.url, **signed), 0, 0
    for action in task.offered:
        script = Script(task, action)
        if not ask_for(script.request(), script, customer, stage) and "order_id" in action:
            ask_for(script.request(plainly=True), script, customer, stage)
            restated += 1
        if stage.operator.pending(customer):
            stage.operator.approves(customer)
            customer.waits()
            approvals += 1
    return Played(customer.id, customer.events(), approvals, restated)


def ask_for(text: str, script: Script, customer: Customer, stage: Stage) -> bool:
    """Whether it got as far as a confirmation."""
    unanswered = script.pairs() if "new_item_ids" in script.action else []
    for _ in range(MAX_MESSAGES):
        customer.says(text)
        last = [event for event in customer.events() if event["type"] == "message"][-1]
        match last["data"].get("question", {}).get("name"):
            case "confirm":
                customer.says("Yes, please")
                return True
            case "code":
                text = f"The code is {stage.mailbox.code_for(script.email())}"
            case "variant" if pair := asked_about(last["text"], unanswered, script):
                unanswered.remove(pair)
                text = script.variant(pair[1])
            case "items" if "item_ids" in script.action:
                text = script.items()
            case "address" if "address1" in script.action:
                text = script.address()
            case "order" | "email" | "reason" as name:
                text = getattr(script, name)()
            case _:
                break
    return False


def asked_about(question: str, pairs: list[tuple[str, str]], script: Script) -> tuple[str, str] | None:
    """The swap whose old item the question names, read from its words as a person would."""
    names = {id: product["name"] for product in script.task.products.values() for id in product["variants"]}

    def likeness(pair: tuple[str, str]) -> int:
        return sum(value in question for value in script.task.variants[pair[0]]["options"].values())

    return max((pair for pair in pairs if names[pair[0]] in question), key=likeness, default=None)
