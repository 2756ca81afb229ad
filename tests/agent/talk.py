"""A customer and an operator who talk to the agent directly: no server, an in-memory shop and saver."""

from copy import copy
from dataclasses import replace
from decimal import Decimal
from itertools import count
from types import SimpleNamespace
from uuid import uuid4

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer

from agent.assistant import Assistant
from agent.ports import Ports
from agent.understanding.commands import Understanding
from chat.runtime.flows import flows as installed_flows
from config import ports as configured


def new_saver():
    return InMemorySaver(serde=JsonPlusSerializer(allowed_msgpack_modules=None))


class Customer:
    def __init__(self, shop, *, flows=None, signed_email="", **ports):
        self.ports = Ports(
            shop=shop, **{"understander": configured.understander(), "encoder": configured.encoder(), **ports}
        )
        self.flows = flows or installed_flows()
        self.saver = new_saver()
        self.conversation = uuid4().hex
        self.signed_email = signed_email
        self.ids = count(1)
        self.reports = {}
        self.turn = None

    def elsewhere(self, **ports):
        """The same person in another conversation, or with `memory=` another person."""
        other = copy(self)
        other.ports = replace(self.ports, **ports)
        other.conversation, other.reports, other.turn = uuid4().hex, {}, None
        return other

    def says(self, *texts, **extra):
        """What the assistant answered to the last of them."""
        for text in texts:
            reply = self.offer(kind="message", text=text, signed_email=self.signed_email, **extra)
        return reply

    def commands(self, *commands, text="…", **extra):
        """Say `text`, and have it understood as these commands."""
        ports = self.ports
        fixed = SimpleNamespace(understand=lambda text, situation: Understanding(list(commands)))
        self.ports = replace(ports, understander=fixed)
        try:
            return Customer.says(self, text, **extra)
        finally:
            self.ports = ports

    def requests_refund(self, order="1042", email="ann@example.com"):
        self.says(f"I want a refund for order {order}, it arrived broken. My email is {email}")
        if self.case.asking == "items":
            self.says("all")
        assert self.case.asking == "confirm", self.turn.messages
        return self.says("yes")

    def offer(self, **given):
        self.given = {"id": str(next(self.ids)), **given}
        return self.again()

    def again(self):
        """Offer the last input once more, as after a crash."""
        self.turn = Assistant(self.conversation, self.flows, self.saver, self.ports).turn(self.given)
        self.reports |= {report.case.id: report for report in self.turn.cases}
        return "\n".join(message["text"] for message in self.turn.messages)

    @property
    def cases(self):
        return [report.case for report in self.reports.values()]

    @property
    def case(self):
        """The newest one."""
        return self.cases[-1]

    @property
    def statuses(self):
        return [(report.case.flow.name, report.status) for report in self.reports.values()]

    @property
    def saved(self):
        """The state of the conversation's own thread."""
        return self.saver.get({"configurable": {"thread_id": f"chat-{self.conversation}"}})["channel_values"]

    @property
    def last(self):
        return self.turn.messages[-1]


class Operator:
    def __init__(self, customer):
        self.customer = customer

    def waiting(self, status="awaiting_approval"):
        return next(case for case in self.customer.cases if case.status == status)

    def approves(self, amount=None, note=""):
        return self._decides(True, amount and Decimal(amount), note)

    def rejects(self, note=""):
        return self._decides(False, None, note)

    def signals(self, name, case=None):
        return self.customer.offer(kind="signal", case=(case or self.waiting("waiting")).ref, name=name)

    def _decides(self, approved, amount, note):
        case = self.waiting()
        return self.customer.offer(
            kind="decision",
            case=case.ref,
            question=case.question,
            approved=approved,
            amount=amount,
            note=note,
        )
