from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.core.management.base import CommandParser

from chat.console.trace.command_line import TraceCommand, quoted, step_line
from chat.console.trace.graph_turns import trace_of
from chat.models import Case, Conversation


class Command(TraceCommand):
    help = "Print the turns and steps of a conversation or a case."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--before", type=UUID, metavar="CHECKPOINT", help="for an earlier page")

    def result(self, subject: Conversation | Case, options: dict[str, Any]) -> dict[str, Any]:
        return trace_of(subject, str(options["before"] or ""))

    def lines(self, result: dict[str, Any]) -> Iterator[str]:
        if result["pruned"]:
            yield "Earlier checkpoints have been pruned."
        if result["earlier"]:
            yield f"Earlier: --before {result['earlier']}"
        for turn in result["turns"]:
            words = quoted(turn["input"]["text"]) if turn["kind"] == "message" else ""
            recovered = f" [recovered on attempt {turn['attempts']}]" if turn["recovered"] else ""
            yield f"turn {turn['id']}  {turn['at']:%Y-%m-%d %H:%M:%S %Z}  {turn['kind']} {words}{recovered}"
            case = None
            for step in turn["steps"]:
                if step["case"] != case:
                    yield f"  case {(case := step['case'])}"
                yield f"  {'  ' if case else ''}{step['checkpoint']}  {step_line(step)}"
