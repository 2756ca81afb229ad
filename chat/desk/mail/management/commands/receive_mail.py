import os
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from chat.desk.mail.incoming import receive


class Command(BaseCommand):
    help = "Take one email on stdin, as a mail server's pipe gives it."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        if not (raw := sys.stdin.buffer.read()).strip():
            raise CommandError("There is no mail on stdin.", returncode=os.EX_DATAERR)
        try:
            receive(raw)
        except Exception as error:
            # With this status the server keeps the mail, and tries again. Any other would bounce it.
            raise CommandError(f"Not stored yet: {type(error).__name__}", returncode=os.EX_TEMPFAIL) from None
