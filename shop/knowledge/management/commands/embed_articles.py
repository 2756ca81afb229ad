from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand
from django.db import transaction

from shop.knowledge.embedding import embed_all
from shop.knowledge.models import Article
from shop.knowledge.search_index import index


class Command(BaseCommand):
    help = "Embed every passage that the current encoder has not. Searches do the same, a few at a time."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--reindex", action="store_true", help="first cut and index every article anew")

    def handle(self, *args: Any, reindex: bool, **options: Any) -> None:
        for pk in Article.objects.values_list("pk", flat=True) if reindex else ():
            with transaction.atomic():
                index(list(Article.objects.select_for_update().filter(pk=pk)))
        self.stdout.write(f"Embedded {embed_all():,} passages.")
