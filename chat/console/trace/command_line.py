"""What the four commands share."""

import json
from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.serializers.json import DjangoJSONEncoder
from django.forms import Form

from chat.console.trace.errors import Refusal
from chat.console.trace.forms import WhyForm
from chat.models import Case, Conversation


class TraceCommand(BaseCommand):
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", type=UUID, help="of a conversation or a case")
        parser.add_argument("--json", action="store_true", help="print all of it, as the API would")

    def handle(self, *args: Any, **options: Any) -> None:
        key = options["id"]
        subject = Case.objects.filter(pk=key).first() or Conversation.objects.filter(pk=key).first()
        if subject is None:
            raise CommandError(f"There is no conversation or case {key}.")
        try:
            result = self.result(subject, options)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None
        lines = [json.dumps(result, cls=DjangoJSONEncoder)] if options["json"] else self.lines(result)
        for line in lines:
            self.stdout.write(line)

    def result(self, subject: Conversation | Case, options: dict[str, Any]) -> dict[str, Any]:
        raise NotImplementedError

    def lines(self, result: dict[str, Any]) -> Iterator[str]:
        raise NotImplementedError


class InterventionCommand(TraceCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--as", dest="operator", required=True, metavar="USERNAME", help="for the audit")
        parser.add_argument("--why", required=True, help="for the audit")

    def who_and_why(self, options: dict[str, Any], permission: str) -> tuple[User, str]:
        operator = User.objects.filter(username=options["operator"], is_staff=True).first()
        if operator is None or not operator.has_perm(permission):
            raise CommandError(
                f"{options['operator']!r} is not an active operator with the permission {permission}."
            )
        return operator, cleaned(WhyForm(options))["why"]

    def lines(self, result: dict[str, Any]) -> Iterator[str]:
        yield f"Accepted as turn {result['turn']}. A worker will carry it out."


def cleaned(form: Form) -> dict[str, Any]:
    if not form.is_valid():
        raise CommandError("; ".join(f"--{name}: {errors[0]}" for name, errors in form.errors.items()))
    return form.cleaned_data


def step_line(step: dict[str, Any] | None) -> str:
    if step is None:
        return ""
    detail = ", ".join(step["changes"]) if step["kind"] == "ran" else f"[{step['kind']}]"
    return f"{step['node']}  {detail} {quoted(step['error']) if step['error'] else ''}".strip()


def quoted(value: Any) -> str:
    """Customers' words must not reach the terminal as control codes."""
    text = json.dumps(value, ensure_ascii=False)
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
