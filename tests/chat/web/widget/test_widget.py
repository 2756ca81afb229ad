import gzip
from datetime import timedelta

import pytest

from chat.web import access, page


def enter(client, secret="a" * 32, **body):
    """The pass as a header, and the conversation that it opens."""
    issued = client.post("/api/v1/passes", {"secret": secret, **body}, "application/json").json()
    headers = {"Authorization": f"Bearer {issued['token']}"}
    return headers, client.post("/api/v1/session", {}, "application/json", headers=headers).json()["current"]


def test_the_loader_is_under_5_kb_gzipped(client):
    response = client.get("/widget.js", headers={"Accept-Encoding": "gzip"})

    assert b"attachShadow" in gzip.decompress(response.content)
    assert len(response.content) < 5000


def test_only_the_listed_origins_may_frame_the_widget_and_nobody_the_page(client, settings):
    settings.STILLHERE_DEMO = False
    assert client.get("/widget")["Content-Security-Policy"].endswith("frame-ancestors 'self'")
    settings.STILLHERE_WIDGET_ORIGINS = ["https://shop.example"]

    frame = client.get("/widget")

    assert frame["Content-Security-Policy"].endswith("frame-ancestors 'self' https://shop.example")
    assert not frame.cookies and "X-Frame-Options" not in frame
    assert client.get("/")["Content-Security-Policy"].endswith("frame-ancestors 'none'")


@pytest.mark.parametrize(("colour", "ink"), [("#0f766e", "#fff"), ("#ffd400", "#000")])
def test_text_on_the_shops_colour_can_be_read(settings, colour, ink):
    settings.STILLHERE_COLOUR = colour

    assert page.brand() == {"colour": colour, "ink": ink}


def test_a_pass_opens_the_conversations_of_its_identity_or_else_of_its_secret(
    database, client, sign, monkeypatch
):
    def status(headers, conversation):
        return client.get(f"/api/v1/conversations/{conversation}", headers=headers).status_code

    guest, guests = enter(client)
    ann, anns = enter(client, identity=sign("ann@example.com"))
    bob, _ = enter(client, identity=sign("bob@example.com"))

    assert enter(client)[1] == guests != enter(client, "b" * 32)[1]
    assert enter(client, "b" * 32, identity=sign("Ann@example.com"))[1] == anns
    assert [status(ann, anns), status(guest, anns), status(bob, anns), status(ann, guests)] == [
        200,
        404,
        404,
        404,
    ]
    expired = {"secret": "a" * 32, "identity": sign("ann@example.com", lasts=-5)}
    assert client.post("/api/v1/passes", expired, "application/json").status_code == 401
    monkeypatch.setattr(access, "PASS_LASTS", timedelta(0))
    assert status(ann, anns) == 404
