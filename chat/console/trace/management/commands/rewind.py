from typing import Any

from django.core.management.base import CommandError, CommandParser

from chat.console.trace import interventions
from chat.console.trace.command_line import InterventionCommand
from chat.models import Case, Conversation


class Command(InterventionCommand):
    help = "Take a live conversation back to the end of an earlier turn."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("turn", type=int, help="as `trace` prints it")

    def result(self, subject: Conversation | Case, options: dict[str, Any]) -> dict[str, Any]:
        if isinstance(subject, Case):
            raise CommandError(f"That is a case. Its conversation is {subject.conversation_id}.")
        return interventions.rewind(
            subject.pk, options["turn"], *self.who_and_why(options, "trace.travel")
        ).as_json()
