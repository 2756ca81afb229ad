"""The public test kit's customer, with what only our own tests need."""

from dataclasses import replace
from types import SimpleNamespace

from agent.understanding.commands import Understanding
from config import ports as configured
from stillhere import testing
from stillhere.testing import Operator as Operator


class Customer(testing.Customer):
    checkpointer = None  # in place of the one in memory

    def __init__(self, shop, *, flows=None, **options):
        usual = {"understander": configured.understander(), "may_fail": True}
        super().__init__(shop=shop, **usual | options)
        self.flows = flows or self.flows
        if self.checkpointer is not None and not options.get("killed"):
            self.saver = self.checkpointer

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

    @property
    def statuses(self):
        return [(report.case.flow.name, report.status) for report in self.reports.values()]

    @property
    def saved(self):
        """The state of the conversation's own thread."""
        return self.saver.get({"configurable": {"thread_id": f"chat-{self.conversation}"}})["channel_values"]
