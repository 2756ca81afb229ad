from datetime import timedelta

import pytest
from django.db.models.functions import Now

from chat.models import Input
from chat.runtime import hooks
from chat.upkeep.storage.tasks import clear_litter
from chat.web import limits
from chat.web.attachments.models import Attachment
from tests.chat.in_process import URL, Customer, Operator
from tests.chat.web.attachments.samples import PDF, picture

PHOTO = picture()


@pytest.fixture(autouse=True)
def stored(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return lambda: [path for path in tmp_path.rglob("*") if path.is_file()]


def upload(customer, content=PHOTO, name="dent.png"):
    return customer.http.post(f"/{customer.id}/attachments", files={"file": (name, content, "text/html")})


def test_a_photo_alone_is_a_message_and_is_stored_sealed(customer, stored):
    file = upload(customer).json()

    customer.sends("", files=[file["id"]])
    customer.waits()

    assert (file["name"], file["type"], file["size"]) == ("dent.png", "image/png", len(PHOTO))
    assert customer.events()[0]["data"]["files"] == [file]
    assert customer.bubbles()[-1][0] == "assistant"
    assert Input.objects.get().payload["files"] == [{"id": file["id"], "name": "dent.png"}]
    [path] = stored()
    assert b"PNG" not in path.read_bytes()[:40] and "dent" not in str(path)


def test_a_file_is_served_only_to_its_owner_and_to_operators_who_may_read(customer, operator, client):
    file = upload(customer, PDF, "收据.pdf").json()
    url, outsider = URL + file["url"], Customer()

    served = customer.http.get(url)

    assert served.content == operator.http.get(url).content == PDF
    assert served.headers["Content-Disposition"].startswith("attachment")
    assert "sandbox" in served.headers["Content-Security-Policy"]
    refused = [
        client.get(url),
        outsider.http.get(url),
        outsider.http.get(url.replace(customer.id, outsider.id)),
        Operator("clerk", permissions=()).http.get(url),
        operator.http.post(url.rpartition("/")[0], files={"file": PDF}),
    ]
    assert [answer.status_code for answer in refused] == [404] * 5
    assert "not uploaded to this conversation" in outsider.post("Mine", files=[file["id"]]).json()["detail"]
    assert outsider.events() == []
    client.force_login(operator.user)
    assert client.get(url).content == PDF


def test_each_limit_is_named(customer, monkeypatch, settings):
    settings.STILLHERE_RATE_LIMITS = True
    monkeypatch.setattr(limits, "FILES_PER_CONVERSATION", 1)
    monkeypatch.setattr(limits, "UPLOADS_PER_HOUR", 3)
    file = upload(customer).json()

    assert "not a readable" in upload(customer, b"<html>").json()["detail"]
    assert "up to 1 files" in upload(customer).json()["detail"]
    assert "Too many uploads" in upload(customer).json()["detail"]
    assert "at most 10" in customer.post("", files=[file["id"]] * 11).json()["detail"]
    assert customer.post(" ").json()["detail"] == "text is empty"


def test_only_old_uploads_that_were_never_sent_are_deleted(customer, stored):
    sent, _, fresh = (upload(customer).json()["id"] for _ in range(3))
    customer.sends("Look", files=[sent])
    Attachment.objects.exclude(pk=fresh).update(created_at=Now() - timedelta(days=3))

    hooks.tick.send(None)

    assert {str(upload.pk) for upload in Attachment.objects.all()} == {sent, fresh}
    assert len(stored()) == 3  # the scheduler waits for no storage
    clear_litter()
    assert len(stored()) == 2
