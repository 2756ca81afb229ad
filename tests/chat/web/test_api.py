import time
from uuid import uuid4

import httpx
import jwt
import pytest

from chat.web import limits
from tests.chat.in_process import URL, Customer, refunds, transport

SECRET = "a secret that is long enough for HS256"


def identity(email="ann@example.com", secret=SECRET, **claims):
    return jwt.encode({"email": email, "exp": time.time() + 60, **claims}, secret)


def browser():
    client = httpx.Client(base_url=URL, transport=transport())
    client.headers["X-CSRFToken"] = client.get("/").cookies["csrftoken"]
    return client


def test_a_refund_as_the_contract_describes_it(customer, operator):
    asked = []
    for text in ["I want a refund", "1042", "ANN@example.com", "it arrived broken"]:
        customer.says(text)
        asked.append(customer.case["asking"])
    assert asked == ["order", "email", "reason", "confirm"]

    customer.sends("yes")
    assert customer.standing()["busy"]
    customer.waits()
    assert (customer.case["status"], customer.case["current_step"]) == ("awaiting_approval", "await_approval")
    assert "shipped" in customer.says("where is order 1043?").lower()
    operator.approves(customer)
    assert customer.standing()["busy"]
    customer.waits()

    assert [(case["flow"], case["status"]) for case in customer.standing()["cases"]] == [
        ("refund", "done"),
        ("order_status", "done"),
    ]
    assert refunds() == [("1042", "129.00")]
    assert [event["seq"] for event in customer.events()] == list(range(1, len(customer.events()) + 1))


def test_a_yes_that_was_sent_before_the_question_confirms_nothing(customer):
    customer.sends("Refund order 1044, it arrived broken. My email is ann@example.com")
    customer.sends("yes")
    customer.waits()
    assert (customer.case["asking"], refunds()) == ("confirm", [])

    customer.sends("yes", reply_to=1)
    customer.waits()
    assert refunds() == []

    customer.says("yes")
    assert refunds() == [("1044", "30.00")]


def test_someone_elses_conversation_is_not_there(customer):
    stranger = Customer()
    for key in (customer.id, uuid4(), "nonsense"):
        answers = [
            stranger.http.get(f"/{key}"),
            stranger.http.get(f"/{key}/events"),
            stranger.http.post(f"/{key}/messages", json={"client_id": "1", "text": "hi"}),
            browser().get(f"/api/v1/conversations/{key}"),
        ]
        assert {(answer.status_code, *answer.json()) for answer in answers} == {(404, "detail")}
    assert stranger.http.get(f"{URL}/api/v1/approvals").status_code == 401


def test_a_browser_is_known_by_its_session_and_needs_the_csrf_token(database):
    own = browser()
    path = f"/api/v1/conversations/{own.post('/api/v1/session').json()['current']}"
    message = {"client_id": "1", "text": "hi"}

    assert own.post(f"{path}/messages", json=message, headers={"X-CSRFToken": ""}).status_code == 403
    assert own.post(f"{path}/messages", json=message).status_code == 202
    assert browser().get(path).status_code == 404


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"{", "parse"),
        (b"\xff\xfe", "parse"),
        (b'{"client_id": "1"}', "text"),
        (b'{"client_id": "1", "text": "\\u0000"}', "is empty"),
        (b'{"client_id": "", "text": "hi"}', "client_id"),
        (b'{"client_id": "1", "text": "hi", "reply_to": -1}', "reply_to"),
    ],
)
def test_a_bad_message_gets_its_cause(customer, body, cause):
    answer = customer.http.post(
        f"/{customer.id}/messages", content=body, headers={"Content-Type": "application/json"}
    )

    assert answer.status_code in (400, 422) and cause in answer.json()["detail"]
    assert customer.events() == []


def test_what_postgres_cannot_store_is_cleaned(customer):
    body = rb'{"client_id": "\u0000a", "text": "My name is A\u0000d\ud800a"}'
    customer.http.post(f"/{customer.id}/messages", content=body, headers={"Content-Type": "application/json"})
    customer.waits()

    assert customer.bubbles() == [("customer", "My name is Ada"), ("assistant", "Nice to meet you, Ada!")]


def test_a_flood_is_refused_but_a_resend_is_not(customer, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_PER_MINUTE", 2)
    first = customer.sends("hello", client_id="first")
    customer.sends("hello")

    refused = customer.post("hello")

    assert refused.status_code == 429 and 0 < int(refused.headers["Retry-After"]) <= 60
    assert customer.sends("hello", client_id="first") == first


def test_a_signed_identity_shares_its_memory_and_a_typed_email_does_not(orders, settings):
    settings.STILLHERE_IDENTITY_SECRET = SECRET
    Customer(identity=identity()).says("I like green tea")
    stranger = Customer()
    stranger.says("where is order 1043? ann@example.com")

    assert "green tea" in Customer(identity=identity("Ann@Example.com")).says("what do I like?")
    assert "green tea" not in stranger.says("what do you know about me?")


@pytest.mark.parametrize(
    "token", [identity(secret=SECRET[::-1]), identity(exp=1), identity(email="ann"), "nonsense"], ids=range(4)
)
def test_a_bad_identity_opens_nothing(database, settings, token):
    settings.STILLHERE_IDENTITY_SECRET = SECRET

    with pytest.raises(httpx.HTTPStatusError, match="401"):
        Customer(identity=token)


def test_pages_allow_no_inline_or_foreign_script(database):
    for path in ("/", "/admin/login/", "/api/v1/docs"):
        page = browser().get(path)
        rules = dict(rule.split(" ", 1) for rule in page.headers["Content-Security-Policy"].split("; "))

        assert page.status_code == 200
        assert set(rules.get("script-src", rules["default-src"]).split()) <= {"'self'", "'unsafe-eval'"}


@pytest.mark.parametrize(
    ("claim", "ahead", "status"),
    [("nbf", 30, 201), ("iat", 30, 201), ("nbf", 600, 401), ("iat", 600, 401), ("exp", -2, 401)],
)
def test_an_identity_may_come_from_a_clock_that_is_a_little_ahead(database, claim, ahead, status):
    token = identity(**{claim: time.time() + ahead})

    assert browser().post("/api/v1/conversations", json={"identity": token}).status_code == status
