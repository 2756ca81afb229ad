from datetime import timedelta
from urllib.parse import parse_qsl, urlsplit
from uuid import UUID

import httpx

from chat.models import Conversation
from chat.web import access
from tests.chat.in_process import URL, Customer, transport
from tests.shop.records import an_order, store

ANN = "ann@example.com"


class Browser(Customer):
    """A customer who is known by cookies alone."""

    def __init__(self, link=""):
        self.http = httpx.Client(base_url=f"{URL}/api/v1/conversations", transport=transport())
        self.http.headers["X-CSRFToken"] = self.http.get(URL).cookies["csrftoken"]
        self.opens(link)

    def opens(self, link):
        key = dict(parse_qsl(urlsplit(link).fragment)).get("key", "")
        session = self.http.post(f"{URL}/api/v1/session", json={"key": key}).raise_for_status().json()
        self.listed = [conversation["id"] for conversation in session["conversations"]]
        self.id, self.key = session["current"], UUID(session["current"])


def link(customer, email=ANN):
    return access.link_to(Conversation.objects.get(pk=customer.id), email)


def test_a_link_opens_one_conversation_elsewhere_and_nothing_of_the_visitors_memory(orders):
    home = Browser()
    home.says("My name is Bartholomew", f"Where is order 1043? My email is {ANN}")
    other = home.http.post(f"{URL}/api/v1/conversations", json={}).json()["id"]
    home.opens(sent := link(home, "Ann@Example.com"))
    assert home.id == other

    away = Browser(sent)

    assert away.listed == home.listed[1:]
    assert away.http.get(f"/{other}").status_code == 404
    assert "Bartholomew" not in away.says("What is my name?")
    assert "Bartholomew" in home.says("What is my name?")


def test_a_link_grants_nothing_unless_its_address_is_the_only_one_proved(customer):
    store([an_order("2001", email="bob@example.com")])
    assert link(customer) == f"http://localhost:8000/#conversation={customer.id}"
    customer.says(f"Where is order 1043? My email is {ANN}")
    assert "key=" not in link(customer, "bob@example.com")
    earlier = link(customer)

    customer.says("Where is order 2001? My email is bob@example.com")

    assert "key=" in earlier and "key=" not in link(customer)
    assert customer.id not in Browser(earlier).listed


def test_a_signed_conversation_opens_for_its_own_address_alone_until_the_link_expires(
    orders, sign, monkeypatch
):
    bob = Customer(identity=sign("bob@example.com"))
    bob.says(f"Where is order 1043? My email is {ANN}")
    sent = link(bob, "bob@example.com")

    assert "key=" not in link(bob)
    assert Browser(sent).listed == [bob.id]
    assert bob.id not in Browser(sent[:-2]).listed
    monkeypatch.setattr(access, "LINK_LASTS", timedelta(0))
    assert bob.id not in Browser(sent).listed
