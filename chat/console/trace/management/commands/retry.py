from typing import Any

from django.core.management.base import CommandError

from chat.console.trace import interventions
from chat.console.trace.command_line import InterventionCommand
from chat.models import Case, Conversation


class Command(InterventionCommand):
    help = "Try a failed case again, from the step where it stands."

    def result(self, subject: Conversation | Case, options: dict[str, Any]) -> dict[str, Any]:
        if not isinstance(subject, Case):
            raise CommandError("That is a conversation. `trace` prints the ids of its cases.")
        return interventions.retry(subject, *self.who_and_why(options, "chat.advance_case")).as_json()
