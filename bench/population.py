"""A large database, made by copying rows that the product has really written."""

import random
from itertools import accumulate

import psycopg

from tests.client import Customer, Operator
from tests.orders import Orders
from tests.stack import Stack

CONVERSATION, CASE = "md5('conversation' || n)::uuid", "md5('case' || n)::uuid"
WHEN = "now() - (n % 43200) * interval '1 minute'"  # within 30 days


def copy(connection: psycopg.Connection, table: str, which: str, times: int, **changed: str) -> None:
    """`changed` is SQL for a column of copy number `n`."""
    names = "SELECT column_name, is_identity FROM information_schema.columns WHERE table_name = %s"
    columns = [
        name for name, counts in connection.execute(names, [table]) if counts == "NO" or name in changed
    ]
    values = ", ".join(changed.get(name, f't."{name}"') for name in columns)
    quoted = ", ".join(f'"{name}"' for name in columns)
    connection.execute(
        f"""INSERT INTO {table} ({quoted}) SELECT {values}
        FROM generate_series(1, {times}) n, (SELECT * FROM {table} WHERE {which}) t"""
    )


def populate(stack: Stack, conversations: int, waiting: int) -> str:
    """Each has two events, an input and a checkpoint. `waiting` have a case and its approval."""
    orders, customer = Orders(stack, 2, 990001), Customer(stack.url)
    customer.requests_refund(*orders.take())
    own, last = f"conversation_id = '{customer.id}'", f"thread_id = 'chat-{customer.id}'"
    assert Operator(stack.url, stack.admin_token).pending(customer)
    with psycopg.connect(stack.database_url, autocommit=True) as connection:
        theirs = {"conversation_id": CONVERSATION}
        times = {"created_at": WHEN, "updated_at": WHEN}
        nobodys = {
            "token_hash": "md5(n::text)",
            "memory": "md5(n::text)",
            "last_seq": "2",
            "indexed_seq": "2",
        }
        copy(
            connection,
            "chat_conversation",
            f"id = '{customer.id}'",
            conversations,
            id=CONVERSATION,
            **times,
            **nobodys,
        )
        copy(connection, "chat_event", f"{own} AND seq <= 2", conversations, **theirs)
        copy(connection, "chat_input", f"{own} LIMIT 1", conversations, missed="n % 20 = 0", **theirs)
        for table in ("checkpoints", "checkpoint_blobs"):
            copy(connection, table, f"{last} LIMIT 1", conversations, thread_id=f"'chat-' || {CONVERSATION}")
        copy(connection, "chat_case", own, waiting, id=CASE, digests="ARRAY[md5(n::text)]", **times, **theirs)
        copy(
            connection,
            "chat_approval",
            own,
            waiting,
            case_id=CASE,
            question="md5(n::text)",
            created_at=WHEN,
            **theirs,
        )
        connection.execute("VACUUM ANALYZE")
        connection.execute("CHECKPOINT")
    return customer.id


def index_words(each: int = 60, vocabulary: int = 30_000) -> None:
    """In `stillhere shell`. The copies all say the same, so each is given words drawn by Zipf's law."""
    from django.db import connection
    from django.db.models import F

    from chat.desk import words
    from chat.desk.models import Words
    from chat.encryption import key_ring
    from chat.models import Conversation

    terms, ring, chance = [f"w{n}" for n in range(vocabulary)], key_ring(), random.Random(1)
    for rank, real in [(20, "kettle"), (40, "leaking"), (80, "水壶漏水")]:
        terms[rank] = real
    hashes = [words.hashed(words.terms_of(term), ring.for_hashing[0]) for term in ["refund", *terms[1:]]]
    weights = list(accumulate(1 / rank for rank in range(1, vocabulary + 1)))
    Conversation.objects.update(indexed_seq=F("last_seq"))
    rows = (
        Words(
            key,
            hashes=sorted({h for own in chance.choices(hashes, cum_weights=weights, k=each) for h in own}),
            key=ring.first.hex(),
            at=at,
        )
        for key, at in Conversation.objects.values_list("pk", "updated_at")
    )
    Words.objects.bulk_create(rows, 2000, ignore_conflicts=True)
    connection.cursor().execute("VACUUM ANALYZE chat_conversation, team_words")
