"""Customers and operators who use a running product through its public API."""

import json
from uuid import UUID, uuid4

import httpx
from websockets.sync.client import connect

from tests.waiting import wait_for


class Customer:
    def __init__(self, url, transport=None, **body):
        self._reach(url, transport)
        opened = self.http.post(f"{url}/api/v1/conversations", json=body).raise_for_status().json()
        self._own(opened["id"], {"Authorization": f"Bearer {opened['token']}"})

    @classmethod
    def known(cls, url, id, headers, transport=None):
        """Back in a conversation that they have had."""
        customer = cls.__new__(cls)
        customer._reach(url, transport)
        customer._own(id, headers)
        return customer

    def _reach(self, url, transport):
        self.url = url
        self.http = httpx.Client(base_url=f"{url}/api/v1/conversations", transport=transport, timeout=30)

    def _own(self, id, headers):
        self.id, self.key, self.headers = id, UUID(id), headers
        self.http.headers.update(headers)

    def post(self, text, **body):
        return self.http.post(f"/{self.id}/messages", json={"client_id": uuid4().hex, "text": text, **body})

    def sends(self, text, **body):
        return self.post(text, **body).raise_for_status().json()["seq"]

    def says(self, *texts):
        """What the assistant answered to the last of them."""
        for text in texts:
            seq = self.sends(text)
            self.waits()
        return "\n".join(event["text"] for event in self.events(seq) if event["type"] == "message")

    def requests_refund(self, order="1042", email="ann@example.com"):
        """Of an order with one item."""
        return self.says(f"Refund order {order}, it arrived broken. My email is {email}", "yes")

    def waits(self):
        wait_for(lambda: not self.standing()["busy"], "the conversation to settle", timeout=60)

    def standing(self):
        return self.http.get(f"/{self.id}").raise_for_status().json()

    @property
    def case(self):
        return self.standing()["cases"][-1]

    def events(self, after=0):
        page = self.http.get(f"/{self.id}/events", params={"after": after}).raise_for_status().json()
        return page["events"] + (self.events(page["events"][-1]["seq"]) if page["more"] else [])

    def bubbles(self):
        return [(event["author"], event["text"]) for event in self.events() if event["type"] == "message"]

    def socket(self, after=0, **options):
        url = f"{self.url.replace('http', 'ws')}/ws/v1/conversations/{self.id}?after={after}"
        return connect(url, **{"additional_headers": self.headers, "max_size": None, **options})


def frames(socket, *types):
    """The frames of these types, as they come."""
    while True:
        frame = json.loads(socket.recv(timeout=60))
        if frame["type"] in types:
            yield frame


class Operator:
    def __init__(self, url, token, transport=None):
        self.token = token
        headers = {"Authorization": f"Bearer {token}"}
        self.http = httpx.Client(base_url=f"{url}/api/v1", headers=headers, transport=transport, timeout=30)

    def pending(self, customer):
        answer = self.http.get("/approvals", params={"status": "pending", "conversation": customer.id})
        return answer.raise_for_status().json()["items"]

    def approves(self, customer, **body):
        [approval] = self.pending(customer)
        decision = {"decision": "approve", **body}
        self.http.post(f"/approvals/{approval['id']}/decision", json=decision).raise_for_status()

    def listed(self, **which):
        return [
            item["id"] for item in self.http.get("/inbox", params=which).raise_for_status().json()["items"]
        ]

    def status_of(self, customer):
        [status] = [
            one
            for one in ("waiting", "open", "snoozed", "resolved")
            if customer.id in self.listed(status=one)
        ]
        return status

    def replies(self, customer, text, **body):
        return self.http.post(
            f"/inbox/{customer.id}/replies", json={"client_id": uuid4().hex, "text": text, **body}
        )

    def sets(self, customer, status, **body):
        return self.http.post(f"/inbox/{customer.id}/status", json={"status": status, **body})
