from django.core.management.base import BaseCommand

from shop.demo.visitors import load_catalogue


class Command(BaseCommand):
    help = "Load the demo catalogue. The shop's own products are left alone."
    requires_system_checks = []

    def handle(self, *args: str, verbosity: int = 1, **options: object) -> None:
        added = load_catalogue()
        if verbosity:
            self.stdout.write(f"Added {added} demo products." if added else "The demo products are in place.")
