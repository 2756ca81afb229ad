import json
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from shop.imports.exporting import EXPORTS


class Command(BaseCommand):
    help = "Write orders, products, articles or refunds to standard output."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("kind", choices=list(EXPORTS))

    def handle(self, *, kind: str, **options: Any) -> None:
        for row in EXPORTS[kind]():
            self.stdout.write(json.dumps(row, ensure_ascii=False, default=str))
