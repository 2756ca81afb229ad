"""Each stated limit at its edge and just past it, in a web process whose memory and CPU time are capped.

No worker runs, so whatever is accepted stays unanswered.
"""

import json
import resource
import struct
import subprocess
import zlib
from itertools import count
from uuid import uuid4

import httpx
import pytest
from django.db.models.functions import Now
from websockets.exceptions import ConnectionClosed

from chat.models import Conversation, Input
from chat.web import limits
from config.local.addresses import free_port
from config.local.product import STILLHERE
from tests.chat import mortal
from tests.chat.web.attachments.samples import PDF, picture
from tests.client import Customer, frames
from tests.waiting import wait_for

pytestmark = pytest.mark.usefixtures("processes")

CAPS = {resource.RLIMIT_DATA: 700 * 2**20, resource.RLIMIT_CPU: 90}
addresses = (f"192.0.2.{number}" for number in count(1))  # only ever written in X-Forwarded-For


@pytest.fixture
def web(database, tmp_path):
    def cap():
        for kind, most in CAPS.items():
            resource.setrlimit(kind, (most, most))

    def answers():
        try:
            return httpx.get(f"{url}/healthz").is_success
        except httpx.TransportError:
            return False

    url = f"http://127.0.0.1:{(port := free_port())}"
    env = mortal.environment() | {
        "STILLHERE_TRUSTED_PROXIES": "127.0.0.1",
        "STILLHERE_STORAGE": str(tmp_path),
    }
    with subprocess.Popen([*STILLHERE, "web", "--port", str(port)], env=env, preexec_fn=cap) as process:
        try:
            wait_for(answers, "the web process", timeout=120)
            yield url
            assert answers()
        finally:
            process.kill()


def visitor(url, address=None):
    customer = Customer(url)
    customer.headers["X-Forwarded-For"] = address or next(addresses)
    customer.http.headers.update(customer.headers)
    return customer


def upload(customer, content):
    return customer.http.post(f"/{customer.id}/attachments", files={"file": ("a", content)})


def refusal(answer):
    assert 400 <= answer.status_code < 500 and len(answer.text) < 1000, answer.text[:1000]
    return answer.json()["detail"]


def claiming(format, width, height):
    """A few bytes whose header says that they are a picture of this size."""
    small = picture(format)
    if format == "PNG":
        header = b"IHDR" + struct.pack(">II", width, height) + small[24:29]
        return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]
    if format == "GIF":
        return small[:6] + struct.pack("<HH", width, height) + small[10:]
    at = {"JPEG": small.find(b"\xff\xc0") + 5, "WEBP": 26}[format]
    size = struct.pack(">HH", height, width) if format == "JPEG" else struct.pack("<HH", width, height)
    return small[:at] + size + small[at + 4 :]


def test_sizes(web, supervisor, settings):
    customer = visitor(web)
    fields = {f"f{number}": "😀" * 500 for number in range(30)}
    for body in ({"text": "😀" * 8000, "client_id": "x" * 200}, {"text": "", "values": fields}):
        escaped = json.dumps({"client_id": "1"} | body)
        answer = customer.http.post(f"/{customer.id}/messages", content=escaped)
        assert answer.status_code == 202, answer.text
    too_much = [
        ({"text": "x" * 8001}, "8,000"),
        ({"client_id": "x" * 201}, "200"),
        ({"reply_to": 2**31}, "reply_to"),
        ({"files": [uuid4().hex] * 11}, "10"),
        ({"files": [0] * 30_000}, "files"),
        ({"text": "", "values": fields | {"more": "x"}}, "30"),
        ({"text": "", "values": {"name": "x" * 501}}, "500"),
        ({"text": "", "values": {f"!{number}": "" for number in range(8000)}}, "!0"),
    ]
    with customer.socket() as socket:
        for body, cause in too_much:
            message = {"type": "message", "client_id": "2", "text": "hi"} | body
            assert cause in refusal(customer.http.post(f"/{customer.id}/messages", json=message))
            socket.send(json.dumps(message))
            assert cause in (detail := next(frames(socket, "error"))["detail"]) and len(detail) < 1000
        socket.send("x" * 2**20)
        assert "JSON" in next(frames(socket, "error"))["detail"]
        with pytest.raises(ConnectionClosed):
            socket.send("x" * (2**20 + 1))
            next(frames(socket, "error"))

    for odd in ("[" * 100_000, '{"client_id": ' + "9" * 100_000 + "}", b"\xff" * 100):
        assert refusal(customer.http.post(f"/{customer.id}/messages", content=odd))
    assert refusal(customer.http.get(f"/{customer.id}/events?after={2**31}"))
    for path in (
        f"/api/v1/conversations/{customer.id}/messages",
        "/admin/login/",
        "/admin/imports/upload/add/",
    ):
        assert "too large" in refusal(httpx.post(web + path, content=b" " * (limits.MAX_BODY_BYTES + 1)))
    session = {settings.SESSION_COOKIE_NAME: supervisor.cookies[settings.SESSION_COOKIE_NAME].value}
    assert "CSRF" in httpx.post(f"{web}/admin/login/", content=b" " * 2**20, cookies=session, timeout=30).text

    largest = PDF.ljust(10 * 2**20)
    assert customer.http.get(web + upload(customer, largest).json()["url"]).content == largest
    assert "10 MB" in refusal(upload(customer, largest + b" "))
    assert "too large" in refusal(upload(customer, largest * 2))
    many = [("file", ("a", PDF))] * 101
    assert refusal(customer.http.post(f"/{customer.id}/attachments", files=many))
    for format in ("PNG", "JPEG", "GIF"):
        assert upload(customer, claiming(format, 10_000, 8000)).status_code == 201, format
        for size in ((10_000, 8001), (16_383, 16_383)):
            assert "80 megapixels" in refusal(upload(customer, claiming(format, *size))), (format, size)
    # Its library reserves room for the pixels before it tells their number, which the cap refuses.
    assert refusal(upload(customer, claiming("WEBP", 16_383, 16_383)))


def test_counts_and_rates(web):
    hasty = visitor(web)
    assert {hasty.post("hi").status_code for _ in range(60)} == {202}
    assert "unanswered messages" in refusal(hasty.post("hi"))
    Input.objects.update(state="done")
    Conversation.objects.update(messages_this_minute=119, minute_began=Now())
    assert hasty.post("hi").status_code == 202 and "Too many messages" in refusal(hasty.post("hi"))

    # One IPv6 line, under a new address each time.
    line = [visitor(web, f"2001:db8::{number}") for number in range(1, 6)]
    assert {customer.post("hi").status_code for customer in line[:4] for _ in range(50)} == {202}
    assert "your network" in refusal(line[4].post("hi"))
    with line[4].socket() as socket:
        socket.send(json.dumps({"type": "message", "client_id": "1", "text": "hi"}))
        assert next(frames(socket, "error"))["retry_after"] == 5
    assert visitor(web).post("hi").status_code == 202

    for customer in line[:2]:
        assert {upload(customer, PDF).status_code for _ in range(99)} == {201}
    assert upload(line[0], PDF).status_code == 201 and "100 files" in refusal(upload(line[0], PDF))
    assert "Too many uploads" in refusal(upload(line[2], PDF))

    with httpx.Client(base_url=web, headers={"X-Forwarded-For": next(addresses)}, timeout=30) as office:
        answers = [office.post("/api/v1/conversations", json={}) for _ in range(121)]
    assert [answer.status_code for answer in answers] == [201] * 120 + [429]
