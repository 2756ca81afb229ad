from io import BytesIO
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import write_po
from django.core.management.base import BaseCommand, CommandError, CommandParser

from chat.console.reports.admin.wording import replies
from config import ports


class Command(BaseCommand):
    help = "Print a gettext catalogue of the assistant's replies, with the translations that are installed."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("language", help="its code, such as de")

    def handle(self, *args: Any, language: str, **options: Any) -> None:
        try:
            catalogue = Catalog(locale=Locale.parse(language), project="Stillhere", fuzzy=False)
        except (ValueError, UnknownLocaleError):
            raise CommandError(f"{language!r} is not a language's code.") from None
        known = ports.catalogues().get(language, {})
        for reply in replies().values():
            catalogue.add(reply.en, known.get(reply.en, ""))
        write_po(file := BytesIO(), catalogue, width=0)
        self.stdout.write(file.getvalue().decode())
