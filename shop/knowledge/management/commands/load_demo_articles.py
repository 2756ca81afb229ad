from typing import Any

from django.core.management.base import BaseCommand

from shop.knowledge.demo import load_demo


class Command(BaseCommand):
    help = "Load the demo shop's articles. Those that were loaded before are left as they are."

    def handle(self, *args: Any, **options: Any) -> None:
        if (count := load_demo()) and options["verbosity"]:
            self.stdout.write(f"Loaded {count} demo articles.")
