"""Finding conversations by their words, which are stored only encrypted and as keyed hashes.

docs/storage.md says what the hashes reveal. Only people's words are indexed, and not the assistant's.
"""

import hmac
import re
import unicodedata
from collections.abc import Callable, Iterable
from datetime import datetime
from uuid import UUID

import snowballstemmer
from django.db import transaction
from django.db.models import F, Q, QuerySet

from chat.desk.models import Words
from chat.encryption import Unreadable, key_ring
from chat.models import Conversation

MAX_TERMS = 5000  # of one conversation: its latest
MAX_TERM = 40
MOST_FOUND = 500
FRESH = 20  # conversations that a search indexes first, since they may be the ones that it is for

_HAN = "\u3400-\u9fff"
_RUNS = re.compile(rf"([{_HAN}]+)|([^\W_{_HAN}]+)")


def terms_of(text: str) -> list[str]:
    """English words by their stems. Chinese has no spaces, so it is each character and each pair."""
    stem, terms = snowballstemmer.stemmer("english").stemWord, list[str]()
    plain = re.sub("['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    for chinese, word in _RUNS.findall(plain):
        terms += [stem(word[:MAX_TERM])] if word else [*chinese, *map(str.__add__, chinese, chinese[1:])]
    return terms


def hashed(terms: Iterable[str], key: bytes) -> list[int]:
    """Sorted, so that their order says nothing."""
    digests = (hmac.digest(key, term.encode(errors="replace"), "sha256") for term in terms)
    return sorted({int.from_bytes(digest[:8], signed=True) for digest in digests})


def add(conversation: UUID, texts: Iterable[str], at: datetime) -> None:
    """The caller holds the conversation's row."""
    row = Words.objects.filter(pk=conversation).first() or Words(conversation, at=at)
    latest_first = dict.fromkeys([*(term for text in texts for term in terms_of(text)), *row.terms])
    row.terms, row.at = list(latest_first)[:MAX_TERMS], max(row.at, at)
    _save(row)


def _save(row: Words) -> None:
    ring = key_ring()
    row.hashes, row.key = hashed(row.terms, ring.for_hashing[0]), ring.first.hex()
    row.save()


def behind() -> QuerySet[Conversation]:
    return Conversation.objects.filter(indexed_seq__lt=F("last_seq")).order_by("-updated_at")


def catch_up(most: int, archived: Callable[[str], Iterable[str]] | None = None) -> int:
    """How many it took. `archived` reads the words in an archive, which are otherwise left for later."""
    wanted = behind() if archived else behind().filter(archive="")
    rows = list(wanted.only("archive", "indexed_seq", "last_seq", "updated_at", "staff")[:most])
    for row in rows:
        said = row.events.filter(
            seq__gt=row.indexed_seq, seq__lte=row.last_seq, author__in=["customer", "operator"]
        )
        try:
            texts = list(
                archived(row.archive) if archived and row.archive else said.values_list("text", flat=True)
            )
            texts += [] if row.indexed_seq else row.notes.values_list("text", flat=True)
        except Unreadable:  # which opening it reports. It must not hold up the rest
            texts = []
        with transaction.atomic():
            as_it_was = Conversation.objects.filter(
                pk=row.pk, indexed_seq=row.indexed_seq, archive=row.archive
            )
            is_ours = as_it_was.update(indexed_seq=row.last_seq)
            if (
                is_ours
                and texts
                and Conversation.objects.filter(pk=row.pk, erased=False, staff=False).exists()
            ):
                add(row.pk, reversed(texts), row.updated_at)
    return len(rows)


def found(query: str) -> list[UUID]:
    """The latest that have all of its words."""
    if not (terms := terms_of(query)):
        return []
    catch_up(FRESH)
    under_any_key = Q()
    for key in key_ring().for_hashing:
        under_any_key |= Q(hashes__contains=hashed(terms, key))
    return list(Words.objects.filter(under_any_key).order_by("-at").values_list("pk", flat=True)[:MOST_FOUND])


def hash_again(problems: list[str]) -> int:
    """Under the ring's first key."""
    changed = 0
    for key in list(Words.objects.exclude(key=key_ring().first.hex()).values_list("pk", flat=True)):
        try:
            with transaction.atomic():
                list(Conversation.objects.select_for_update(no_key=True).filter(pk=key).values_list("pk"))
                for row in Words.objects.filter(pk=key):
                    _save(row)
                    changed += 1
        except Unreadable as error:
            problems.append(f"Cannot read the words of conversation {key}: {error}.")
    return changed
