from typing import Any

from django.core.management.base import BaseCommand, CommandError

from chat.encryption import Unreadable
from chat.files.places import file_errors
from chat.upkeep.storage.backups import CannotRestore
from chat.upkeep.storage.customers import NoSuchCustomer
from chat.upkeep.storage.models import Run
from chat.upkeep.storage.runs import JobRunning


class StorageCommand(BaseCommand):
    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except file_errors(JobRunning, CannotRestore, NoSuchCustomer, Unreadable) as error:
            raise CommandError(error) from None

    def report(self, run: Run, done: str) -> None:
        self.stdout.write(done.format(**run.counts))
        if run.problems:
            raise CommandError("\n".join(["But not all went well:", *run.problems]))
