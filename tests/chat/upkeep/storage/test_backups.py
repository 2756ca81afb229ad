import subprocess

import pytest
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from chat.encryption import Unreadable
from chat.upkeep.storage import backup_file, backups
from tests import client
from tests.chat.in_process import Customer
from tests.chat.upkeep.storage.looking import attach, dump, run, sql
from tests.chat.web.attachments.samples import PDF
from tests.stack import Stack


def back_up(folder):
    run("backup", folder / "backups")
    [file] = (folder / "backups").iterdir()
    return file


@pytest.mark.usefixtures("processes")
def test_a_waiting_case_goes_on_in_a_new_installation(customer, operator, settings, tmp_path):
    archived = Customer()
    archived.says("my name is Bo")
    upload = attach(customer)
    customer.requests_refund("1042")
    run("archive")
    file, events = back_up(tmp_path), customer.events()
    assert b"ann@example.com" not in file.read_bytes()

    stack = Stack(args=["--workers", "1", "--no-demo"])
    assert "not in the key ring" in stack.run("restore", file, check=False).stderr
    piped = [*stack.program, "restore", "-", "--keys", settings.STILLHERE_KEY_FILE]
    subprocess.run(piped, input=file.read_bytes(), cwd=stack.folder, env=stack.env, check=True)
    with stack:
        customer, archived = (
            client.Customer.known(stack.url, each.id, each.headers) for each in (customer, archived)
        )
        assert (customer.events(), customer.http.get(upload).content) == (events, PDF)
        client.Operator(stack.url, operator.token).approves(customer)
        customer.waits()
        assert customer.case["status"] == "done"
        assert archived.says("what's my name?") == "Your name is Bo."
        assert (stack.home / "secrets" / "secret-key").read_text() == settings.SECRET_KEY

        assert "FAULT" not in stack.run("doctor").stdout
        stack.run("rotate_keys")
        assert archived.says("what's my name?") == "Your name is Bo."


@pytest.mark.parametrize("side", ["before Folder._save", "after Folder._save"])
def test_a_restore_that_is_killed_changes_no_row_and_can_be_run_again(
    customer, mortals, settings, tmp_path, side
):
    upload = attach(customer)
    file, events = back_up(tmp_path), customer.events()
    sql("TRUNCATE shop_order, chat_conversation CASCADE")
    settings.MEDIA_ROOT, empty = tmp_path / "elsewhere", dump()

    assert mortals.run(["restore", str(file)], 0, {"MEDIA_ROOT": str(settings.MEDIA_ROOT)}, [side]) == side
    assert dump() == empty

    run("restore", file)
    assert (customer.events(), customer.http.get(upload).content) == (events, PDF)


def test_an_installation_in_use_is_not_overwritten(customer, tmp_path):
    with pytest.raises(CommandError, match="Restore into an empty one"):
        run("restore", back_up(tmp_path))


@pytest.mark.parametrize(
    "harm",
    [
        lambda b: b[:-1],
        lambda b: b[:-60],
        lambda b: b[: len(b) // 2],
        lambda b: b"",
        lambda b: b[:900] + b"xy" + b[902:],
    ],
)
def test_a_damaged_backup_is_named_and_changes_nothing(tmp_path, harm):
    file = back_up(tmp_path)
    file.write_bytes(harm(file.read_bytes()))
    sql("TRUNCATE shop_order CASCADE")
    before = dump()

    with pytest.raises(CommandError, match=f"Cannot restore {file}: it is"):
        run("restore", file)

    assert dump() == before


def test_a_backup_that_ends_between_two_parts_is_noticed(tmp_path):
    with (tmp_path / "backup").open("w+b") as file:
        backup_file.write(file, [("only", [b"part"])])
        file.seek(len(backup_file.HEADING))
        file.truncate(len(backup_file.HEADING) + 4 + int.from_bytes(file.read(4)))

        with pytest.raises(Unreadable):
            backup_file.verify(file)


def test_a_backup_of_an_earlier_release_is_migrated(customer, tmp_path):
    customer.says("my name is Ada")
    MigrationExecutor(connection).migrate([("shop", "0001_initial"), ("ratings", None)])
    try:
        file = back_up(tmp_path)
    finally:
        run("migrate")

    with file.open("rb") as opened:
        backups.restore(opened)

    assert "rating_request" in str(customer.requests_refund("1044") and customer.events())
    assert customer.says("what's my name?") == "Your name is Ada."
