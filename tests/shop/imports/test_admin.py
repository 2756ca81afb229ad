from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission, User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F

from shop.imports import limits, uploads
from shop.imports.models import Upload
from shop.imports.tasks import discard_abandoned_uploads, process_upload
from tests.shop.imports.files import as_csv, as_zip, exported, order_row

pytestmark = pytest.mark.django_db(transaction=True)

LIST = "/admin/imports/upload/"


class Operator:
    """Uses the page. Tasks wait in `queued` until the test has a worker run them."""

    def __init__(self, client):
        self.client, self.queued = client, []

    def uploads(self, *rows, kind="orders"):
        return self.uploads_file("march.csv", as_csv(*rows).encode(), kind)

    def uploads_file(self, name, content, kind):
        file = SimpleUploadedFile(name, content)
        response = self.client.post(f"{LIST}add/", {"kind": kind, "file": file})
        self.url = response.get("Location")
        return response

    def presses(self, button, **fields):
        self.client.post(self.url, {"button": button, "attempt": Upload.objects.get().attempt} | fields)

    def waits(self):
        while self.queued:
            process_upload(*self.queued.pop(0))
        return self.sees()

    def sees(self):
        return self.client.get(self.url).text


@pytest.fixture
def storage(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "uploads"
    return lambda: list(settings.MEDIA_ROOT.glob("imports/*"))


@pytest.fixture
def operator(client, monkeypatch, storage):
    user = User.objects.create(username="olive", is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename="import_data"))
    client.force_login(user)
    operator = Operator(client)
    monkeypatch.setattr(uploads, "queue", lambda *task: operator.queued.append(task))
    return operator


def time_passes(**period):
    Upload.objects.update(seen_at=F("seen_at") - timedelta(**period))


def test_a_file_is_previewed_then_imported_once_and_then_deleted(operator, storage):
    operator.uploads(order_row(name="<b>Ann</b>"))
    assert "&lt;b&gt;Ann&lt;/b&gt;" in operator.waits()
    assert exported("orders") == [] and storage()

    operator.presses("confirm", attempt=0)
    operator.presses("confirm", attempt=0)
    operator.queued *= 2

    page = operator.waits()
    assert "1 added, 0 updated" in page and "Ann" not in page
    assert exported("orders", "order_id") == ["1042"] and not storage()


def test_changed_options_are_previewed_before_they_are_imported(operator):
    operator.uploads(order_row(currency=""))
    operator.waits()

    operator.presses("confirm", currency="CHF")

    assert "<td>CHF</td>" in operator.waits() and exported("orders") == []


def test_a_file_that_no_option_can_mend_is_deleted_and_cannot_be_confirmed(operator, storage):
    operator.uploads(order_row(), order_row(quantity="x"))
    assert "Line 3, column quantity" in operator.waits()

    operator.presses("confirm")

    assert not operator.queued and not storage()


@pytest.mark.parametrize(("claimed", "said"), [(True, "The worker stopped"), (False, "No worker")])
def test_an_import_whose_worker_died_or_never_came_can_be_tried_again(operator, claimed, said):
    operator.uploads(order_row())
    operator.waits()
    operator.presses("confirm")
    Upload.objects.update(claimed=claimed)
    operator.presses("retry")
    assert len(operator.queued) == 1

    time_passes(minutes=1)
    assert said in operator.sees()
    operator.presses("retry")

    assert "1 added" in operator.waits()


def test_an_unexpected_failure_is_shown(operator, storage):
    operator.uploads(order_row())
    storage()[0].unlink()

    assert "could not finish" in operator.waits()


def test_a_discarded_or_abandoned_file_is_deleted(operator, storage):
    operator.uploads(order_row())
    operator.waits()
    operator.presses("discard")
    assert not storage()

    operator.uploads(order_row())
    operator.waits()
    discard_abandoned_uploads()
    assert storage()
    time_passes(days=2)
    discard_abandoned_uploads()
    assert not storage() and "Ann" not in operator.sees()


def test_a_file_past_the_limit_is_not_stored(operator, storage, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10)

    assert "larger than the limit" in operator.uploads(order_row()).text
    assert not storage()


def test_importing_and_downloading_each_need_their_permission(operator, client):
    operator.uploads(order_row())
    operator.waits()
    assert client.get(f"{LIST}download/orders.csv").status_code == 403

    client.force_login(User.objects.create(username="sam", is_staff=True))

    assert [client.get(url).status_code for url in (LIST, f"{LIST}add/", operator.url)] == [403] * 3
    operator.presses("confirm")
    assert not operator.queued


def test_a_problem_is_named_in_the_language_of_whoever_uploaded(operator):
    operator.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "zh-CN"
    operator.uploads(order_row(quantity="three"))

    page = operator.waits()
    assert "第 2 行，quantity 列" in page and "不是数字" in page


def test_the_owner_says_which_column_is_which_and_the_command_remembers(operator, owner):
    operator.uploads({"Kysymys": "Fees", "Vastaus": "None."}, kind="articles")
    assert '<option value="Kysymys">' in operator.waits()

    choice = {"column-layout": "plain", "column-title": "Kysymys", "column-body": "Vastaus"}
    operator.presses("check", **choice | {"column-body": "Kysymys"})
    assert not operator.queued
    operator.presses("check", **choice)
    assert "<td>Fees</td>" in operator.waits()
    operator.presses("confirm", **choice)
    assert "1 added" in operator.waits()

    assert "1 added" in owner.imports("articles", "Vastaus,Kysymys\nNine to six.,Hours")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("Fees.md", b"None, ever."),
        ("page.HTML", b"<h1>Fees</h1><p>None, ever.</p>"),
        ("help.zip", as_zip({"help/a.md": "# Fees\nNone, ever."})),
    ],
)
def test_a_page_or_a_zip_of_pages_can_be_uploaded(operator, name, content):
    operator.uploads_file(name, content, "articles")
    assert "<td>Fees</td>" in operator.waits()
    operator.presses("confirm")
    operator.waits()

    assert exported("articles") == [{"title": "Fees", "body": "None, ever."}]
