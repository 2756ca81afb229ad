from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from chat.encryption import key_ring
from chat.upkeep.storage import backups
from chat.upkeep.storage.command_line import StorageCommand


class Command(StorageCommand):
    help = "Write one encrypted backup of the database and the files, while the product runs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("place", help="a folder, or s3://bucket/folder")
        parser.add_argument("second_place", nargs="?", help="for a second copy")

    def handle(self, *args: Any, place: str, second_place: str | None, **options: Any) -> None:
        places = [place, *([second_place] if second_place else [])]
        name, run = backups.back_up(places)
        for each in places:
            self.stdout.write(f"{each.rstrip('/')}/{name}")
        ring = settings.STILLHERE_KEY_FILE or "STILLHERE_KEYS"
        self.report(run, "Wrote {bytes:,} bytes, and read them back.")
        self.stdout.write(
            f"The key ({key_ring().first.hex()}) is not in it, and it cannot be opened without. "
            f"Keep a copy of {ring} apart from the backups."
        )
