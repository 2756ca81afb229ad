from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.core.management.base import CommandParser

from chat.console.trace import replays
from chat.console.trace.command_line import TraceCommand, cleaned, quoted, step_line
from chat.console.trace.forms import ReplayForm
from chat.models import Case, Conversation

COLUMN = 52


class Command(TraceCommand):
    help = "Run a conversation or a case again from a checkpoint, as a dry run, beside what really happened."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("checkpoint", type=UUID, help="as `trace` prints it")
        parser.add_argument("--state", metavar="JSON", help="the keys to change before it runs")
        parser.add_argument("--alone", action="store_true", help="run only the subgraph that it is in")

    def result(self, subject: Conversation | Case, options: dict[str, Any]) -> dict[str, Any]:
        edits = cleaned(ReplayForm(options))["state"]
        return replays.replay(subject, str(options["checkpoint"]), edits, alone=options["alone"])

    def lines(self, result: dict[str, Any]) -> Iterator[str]:
        yield f"  {'What happened':{COLUMN}}  Replay"
        for row in result["rows"]:
            real, replayed = step_line(row["real"]), step_line(row["replayed"])
            yield f"{' ' if row['same'] else '*'} {real:{COLUMN}.{COLUMN}}  {replayed}"
        for effect in result["effects"]:
            yield f"Would have happened: {effect['name']} {quoted(effect['facts'])}"
