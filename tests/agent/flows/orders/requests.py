"""Messages whose flow or value is given, so that these tests are of the flows and not of the ranking."""

import re

from agent.understanding.commands import Deny, Give, Start
from agent.understanding.values import spot_email, spot_order

ANN = "ann@example.com"


def asks(customer, flow, words):
    """An order's number comes with Ann's email, unless the words have another."""
    order = spot_order(words)
    values = {"order": order, "email": spot_email(words) or (order and ANN)}
    gives = [Give(name=name, text=text) for name, text in values.items() if text]
    return customer.commands(Start(flow=flow), *gives, text=words)


def answers(customer, *texts):
    for words in texts:
        reply = customer.commands(Give(name=customer.case.asking, text=words), text=words)
    return reply


def has_no_number(customer):
    return customer.commands(Deny(), text="I don't have it")


def now_at(customer):
    return customer.case.flow.name, customer.case.asking or customer.case.status


def offered(customer):
    return [option["id"] for option in customer.last["picker"]["options"]]


class Post(list):
    """A mail server. It keeps to whom each code went."""

    def __call__(self, to, subject, body):
        self.append((to, re.search(r"is (\d{6})", body)[1]))

    @property
    def code(self):
        return self[-1][1]

    @property
    def wrong_code(self):
        return f"{(int(self.code) + 1) % 10**6:06}"
