import socket
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from redis import RedisError

from chat.upkeep import processes


class Command(BaseCommand):
    help = "Succeed if a worker, or a scheduler, is alive on this host."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("role", choices=["worker", "scheduler"])

    def handle(self, *args: Any, role: str, **options: Any) -> None:
        try:
            alive = socket.gethostname() in processes.hosts(role)
        except RedisError as error:
            raise CommandError(f"Valkey is not answering: {error}") from None
        if not alive:
            raise CommandError(f"No {role} is alive on this host.")
