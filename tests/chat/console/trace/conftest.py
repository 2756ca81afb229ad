import pytest
from django.test import Client

from tests.chat.in_process import Operator

PERMISSIONS = ("decide_approval", "advance_case", "view_trace", "travel")


class Supervisor(Operator):
    def __init__(self, name="sue", permissions=PERMISSIONS):
        super().__init__(name, permissions)
        self.browser = Client(HTTP_HOST="localhost")
        self.browser.force_login(self.user)

    def trace(self, customer, **params):
        return self.http.get(f"/conversations/{customer.id}/trace", params=params).raise_for_status().json()

    def step(self, customer, node):
        turns = self.trace(customer)["turns"]
        return next(step for turn in turns for step in turn["steps"] if step["node"] == node)

    def rewinds(self, customer, n):
        """To the end of their n-th turn, counting from 0."""
        body = {"turn": self.trace(customer)["turns"][n]["id"], "why": "It misheard her"}
        return self.http.post(f"/conversations/{customer.id}/rewind", json=body)


@pytest.fixture
def supervisor(database):
    return Supervisor()
