import io
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from shop.imports.exports import EXPORTS, as_csv, as_json_lines

FORMATS = {"jsonl": as_json_lines, "csv": as_csv}


class Command(BaseCommand):
    help = "Write orders, products, articles or refunds to standard output, in the plain columns."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("kind", choices=list(EXPORTS))
        parser.add_argument(
            "--format", choices=list(FORMATS), default="jsonl", help="csv is for a spreadsheet"
        )

    def handle(self, *, kind: str, format: str, **options: Any) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # whatever the terminal's locale
        for line in FORMATS[format](kind):
            self.stdout.write(line)
