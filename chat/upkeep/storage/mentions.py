"""The conversations in which an email address was written. Text is encrypted, so all of it is read."""

import json
import re
from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.apps import apps
from django.db import connection

from agent.emails import canonical_email
from chat.encryption import EncryptedField, Unreadable, key_ring
from chat.files import store
from chat.models import Conversation, Event, Input

NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
LETTER = r"[^\W\u2e80-\u9fff]"  # Chinese runs straight into an address
SPELT = {"@": r" ?(?:@|\(at\)|\[at\]| at ) ?", ".": r"(?:[.。,]| dot )"}


class Mention:
    """One address, however it is typed, and not as a part of a longer one."""

    def __init__(self, email: str) -> None:
        self.start = re.split("[.@]", email)[0]
        spellings = "".join(SPELT.get(character) or re.escape(character) for character in email)
        self.pattern = re.compile(rf"(?<!{LETTER})(?<!{LETTER}[.'%+-]){spellings}(?![.-]?{LETTER})")

    def is_in(self, text: str) -> bool:
        """`text` may be JSON, where a line break is a letter."""
        text = canonical_email(text if text.isascii() else text.translate(NARROW))
        return self.start in text and bool(self.pattern.search(re.sub(r"\\[nrt]", " ", text)))


def conversations_with(mention: Mention, problems: list[str]) -> set[UUID]:
    """Whatever cannot be read is added to `problems`, so that one damaged file does not stop the search."""
    found, ring = set(), key_ring()
    for key, sealed in _stored():
        try:
            if key not in found and mention.is_in(ring.open(sealed).decode()):
                found.add(key)
        except Unreadable as error:
            problems.append(f"A part of conversation {key} was not searched: {error}.")
    for key, name in Conversation.objects.exclude(archive="").values_list("pk", "archive"):
        try:
            if any(map(mention.is_in, _archived(name))):
                found.add(key)
        except Unreadable as error:
            problems.append(f"Conversation {key} was not searched. {error}")
    return found


def _stored() -> Iterator[tuple[UUID, bytes]]:
    """Every encrypted column of every table that points at a conversation, those of later apps too."""
    for model in apps.get_models():
        fields: list[Any] = list(model._meta.fields)
        owner = next((field.attname for field in fields if field.related_model is Conversation), None)
        if owner is None or model._meta.proxy or model is Input:  # an input repeats its event
            continue
        # The assistant repeats what it was told, or else gives the shop's own address.
        which = "AND author <> 'assistant'" if model is Event else ""
        for column in (field.column for field in fields if isinstance(field, EncryptedField)):
            with connection.chunked_cursor() as cursor:
                cursor.execute(
                    f"""SELECT {owner}, "{column}" FROM {model._meta.db_table}
                    WHERE {owner} IS NOT NULL AND "{column}" IS NOT NULL {which}"""
                )
                yield from cursor


def _archived(name: str) -> Iterator[str]:
    for event in json.loads(store.read(name))["rows"][Event._meta.db_table]:
        if event["author"] != "assistant":
            yield from (bytes.fromhex(event[part].removeprefix("\\x")).decode() for part in ("text", "data"))
