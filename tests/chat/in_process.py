"""The real API, runner and PostgreSQL in the test's own process, where a test can stand in for the worker."""

import httpx
from django.contrib.auth.models import Permission, User
from django.core.handlers.wsgi import WSGIHandler
from django.db.models.functions import Now

from chat.models import ApiToken
from chat.models.secrets import new_token, token_hash
from chat.runtime import inbox, runner
from shop.models import Refund
from tests import client

URL = "http://localhost"


def transport():
    return httpx.WSGITransport(WSGIHandler())


class Customer(client.Customer):
    def __init__(self, **body):
        super().__init__(URL, transport(), **body)

    def waits(self):
        while runner.next_input(self.key):
            runner.advance(self.key)

    def waits_out_the_timers(self):
        while inbox.pending().filter(conversation=self.key).update(due_at=Now()):
            runner.advance(self.key)


class Operator(client.Operator):
    def __init__(self, name="operator", permissions=("decide_approval", "advance_case", "view_conversation")):
        self.user = User.objects.create(username=name, is_staff=True)
        self.user.user_permissions.set(Permission.objects.filter(codename__in=permissions))
        token = new_token()
        ApiToken.objects.create(operator=self.user, hash=token_hash(token))
        super().__init__(URL, token, transport())


def refunds():
    return [(refund.order.number, f"{refund.amount:.2f}") for refund in Refund.objects.order_by("pk")]
