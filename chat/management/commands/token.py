from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError, CommandParser

from chat.models import ApiToken
from chat.models.secrets import new_token, token_hash


class Command(BaseCommand):
    help = "Print a new API token for an operator. It is shown only this once."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        operator = User.objects.filter(username=username, is_staff=True, is_active=True).first()
        if operator is None:
            raise CommandError(f"There is no active operator called {username!r}. Add one in the admin.")
        token = new_token()
        ApiToken.objects.create(operator=operator, hash=token_hash(token))
        self.stdout.write(token)
