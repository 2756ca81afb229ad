from typing import Any

from django.core.management.base import BaseCommand, CommandError

from shop.knowledge.embedding import current_encoder, embed_all


class Command(BaseCommand):
    help = "Embed every passage that the current encoder has not. Searches do the same, a few at a time."

    def handle(self, *args: Any, **options: Any) -> None:
        if not current_encoder():
            raise CommandError("There is no encoder to embed with. See STILLHERE_ENCODER.")
        self.stdout.write(f"Embedded {embed_all():,} passages.")
