from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError

from chat.files import store
from chat.files.places import Folder, storage_at, storage_options
from chat.models import Event
from chat.upkeep.storage import backups
from chat.web.attachments.models import Attachment
from config import connections
from tests import s3
from tests.chat.in_process import Customer
from tests.chat.upkeep.storage.looking import attach, checkpoints_in, dump, run, stored_files
from tests.chat.web.attachments.samples import PDF

MOVED = ["chat_event", "chat_input", "checkpoints", "checkpoint_blobs", "checkpoint_writes"]


@pytest.fixture
def finished(customer):
    customer.sends("my name is Ada", client_id="first")
    customer.requests_refund("1044")
    return customer


@pytest.mark.parametrize("way", ["events", "message", "inbox", "trace"])
def test_however_an_archived_conversation_is_opened_it_comes_back_whole(finished, supervisor, way):
    events = finished.events()
    assert "would archive 1 " in run("archive", "--dry-run")
    run("archive")
    assert [dump()[table] for table in MOVED] == ["[]"] * 5
    assert f"row-{finished.id}" in supervisor.reads("chat/conversation/?q=1044")

    {
        "events": finished.events,
        "message": lambda: finished.sends("my name is Ada", client_id="first"),
        "inbox": lambda: supervisor.reads(f"chat/conversation/{finished.id}/change/"),
        "trace": lambda: supervisor.reads(f"trace/intervention/case/{finished.case['id']}/"),
    }[way]()

    assert Event.objects.count() == len(events) and checkpoints_in(f"chat-{finished.id}") == 3
    assert finished.events() == events
    assert "R" in finished.says("Where is my refund?", "1044")


def test_one_that_is_open_or_recent_stays(customer, settings):
    customer.requests_refund("1042")
    Customer().says("Talk to a person")
    assert "Archived 0 " in run("archive")

    Customer().says("hello")
    settings.STILLHERE_ARCHIVE_DAYS = 1
    assert "Archived 0 " in run("archive")


def test_a_message_that_comes_while_the_file_is_written_keeps_the_conversation(finished, monkeypatch):
    write = store.write

    def write_and_be_interrupted(*args):
        write(*args)
        # A request on the job's own thread would give away its connection, and with that its lock.
        with ThreadPoolExecutor() as web:
            web.submit(finished.sends, "what's my name?").result()

    monkeypatch.setattr(store, "write", write_and_be_interrupted)

    assert "Archived 0 " in run("archive")

    finished.waits()
    assert (finished.bubbles()[-1], stored_files()) == (("assistant", "Your name is Ada."), [])


def test_no_row_is_deleted_unless_the_file_reads_back(finished, monkeypatch):
    before = dump()
    monkeypatch.setattr(Folder, "_save", lambda self, name, content: name)

    with pytest.raises(CommandError, match=f"Conversation {finished.id} was left as it is"):
        run("archive")

    assert [dump()[table] for table in MOVED] == [before[table] for table in MOVED]


def test_a_damaged_archive_is_named_harms_no_other_and_can_be_put_back(finished):
    other = Customer()
    other.says("hello")
    events = finished.events()
    run("archive")
    [file] = [file for file in stored_files() if finished.id in file.name]
    whole = file.read_bytes()
    file.write_bytes(whole[:-9])

    for answer in (finished.post("hello"), finished.http.get(f"/{finished.id}/events")):
        assert answer.status_code == 503 and file.name in answer.json()["detail"]
    assert len(other.bubbles()) == 2
    run("archive")

    file.write_bytes(whole)
    assert finished.events() == events


def test_archives_uploads_and_backups_on_s3(finished, settings, tmp_path, monkeypatch):
    with s3.bucket(tmp_path, monkeypatch) as keys:
        settings.STORAGES = settings.STORAGES | {"default": storage_options("s3://shop/files")}
        upload = attach(finished)
        events = finished.events()

        run("archive")
        run("rotate_keys")
        name, _ = backups.back_up(["s3://shop/backups", str(tmp_path / "second")])

        assert sorted(key.split("/")[1] for key in keys()) == ["archives", "attachments", name]
        assert storage_at("s3://shop/backups").open(name).read() == (tmp_path / "second" / name).read_bytes()
        assert "written, read and deleted" in connections.files()
        lost = Attachment.objects.get()
        lost.file.storage.delete(lost.file.name)
        assert "is missing" in backups.back_up([str(tmp_path)])[1].problems[0]
        with (tmp_path / "second" / name).open("rb") as backup:
            backups.restore(backup)
        assert lost.read() == PDF
        assert (finished.events(), finished.http.get(upload).content, stored_files()) == (events, PDF, [])
