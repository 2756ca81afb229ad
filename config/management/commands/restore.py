import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser

from chat.encryption import KeyRing, Unreadable, keys_in
from chat.files.places import storage_at
from chat.models import Conversation
from chat.runtime import checkpoints
from chat.upkeep.storage import backups
from chat.upkeep.storage.command_line import StorageCommand
from config import first_operator
from config.home import Home
from config.local import record
from shop.models import Order

RESTARTED = ("web", "worker", "scheduler")


class Command(StorageCommand):
    help = "Bring a backup back into an installation that has not been used."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("backup", help="its path, s3://bucket/folder/name, or - for standard input")
        parser.add_argument("--keys", type=Path, help="a copy of the secrets/keys that it was made with")

    def handle(self, *args: Any, backup: str, keys: Path | None, **options: Any) -> None:
        home = Home(settings.STILLHERE_HOME)
        call_command("migrate", interactive=False, verbosity=0)
        checkpoints.setup()
        if Conversation.objects.filter(last_seq__gt=0).exists() or Order.objects.filter(demo=False).exists():
            raise CommandError("This installation has conversations or orders. Restore into an empty one.")
        if keys:
            _add_keys(home, keys)
        try:
            with _opened(backup) as file:
                secret_key = backups.restore(file)
        except Unreadable as error:
            raise CommandError(f"Cannot restore {backup}: {error}. Nothing was changed.") from None
        call_command("migrate", interactive=False, verbosity=0)  # for a later release's permissions
        home.keep_secret("secret-key", secret_key)
        home.forget_secret(first_operator.SECRET)
        # They have the empty installation's secrets in memory. `up` starts them again.
        for entry in record.running(home).get("processes", []):
            if entry["role"] in RESTARTED and (process := record.living(entry)):
                process.terminate()
        self.stdout.write("Restored. Operators sign in as they did, and waiting cases go on.")


@contextmanager
def _opened(backup: str) -> Iterator[IO[bytes]]:
    if backup == "-":
        # It is read twice, which a pipe cannot be.
        with tempfile.TemporaryFile(dir=settings.STILLHERE_HOME) as copy:
            shutil.copyfileobj(sys.stdin.buffer, copy)
            yield copy
    else:
        place, slash, name = backup.rpartition("/")
        with storage_at(place or slash or ".").open(name) as file:
            yield file


def _add_keys(home: Home, file: Path) -> None:
    if not settings.STILLHERE_KEY_FILE:
        raise CommandError("STILLHERE_KEYS is set, so add the backup's keys there and leave out --keys.")
    theirs = keys_in(file)
    KeyRing(theirs or [""])  # raises if they are not keys
    home.keep_secret("keys", "\n".join(dict.fromkeys([*theirs, *home.secret("keys").split()])) + "\n")
