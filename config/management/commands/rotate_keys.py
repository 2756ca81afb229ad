from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from chat.upkeep.storage import keys
from chat.upkeep.storage.command_line import StorageCommand
from config.home import Home, new_key


class Command(StorageCommand):
    help = "Make a new key, unless STILLHERE_KEYS gives them, and encrypt everything with the first key."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--resume", action="store_true", help="make no new key: finish the last rotation")

    def handle(self, *args: Any, resume: bool, **options: Any) -> None:
        keys.check()
        if settings.STILLHERE_KEY_FILE and not resume:
            home = Home(settings.STILLHERE_HOME)
            home.keep_secret("keys", f"{new_key()}\n{home.secret('keys')}\n")
            self.stdout.write(
                f"{settings.STILLHERE_KEY_FILE} has a new first key. Copy it to where you keep it."
            )
        self.report(
            keys.encrypt_again(), "Encrypted {values:,} values and {files:,} files with the first key."
        )
        self.stdout.write("The other keys are now needed only for older backups.")
