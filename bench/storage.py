"""What checkpoints take, and what pruning does: python -m bench.storage. See docs/storage.md."""

import logging
import random
import time
from statistics import median
from uuid import uuid4

import psutil
from django.conf import settings
from django.db import connection
from langchain_core.messages import AIMessage
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.graph import START, MessagesState, StateGraph

from bench.scratch import scratch_database
from tests.shop.records import an_order, store

TOPICS = [
    "Where is order {n}? My email is ann@example.com",
    "I like the colour of number {n}",
    "Do you ship to {n}?",
]
WORDS = ["delivery", "parcel", "neighbour", "kitchen", "yesterday", "waiting", "birthday", "street", "window"]


def stored() -> int:
    """The bytes of every row, as PostgreSQL keeps them."""
    columns = {
        "checkpoints": "thread_id checkpoint_ns checkpoint_id parent_checkpoint_id checkpoint metadata",
        "checkpoint_blobs": "thread_id checkpoint_ns channel version type blob",
        "checkpoint_writes": "thread_id checkpoint_ns checkpoint_id task_id task_path channel type blob",
    }
    total = 0
    with connection.cursor() as cursor:
        for table, names in columns.items():
            row = " + ".join(f"coalesce(pg_column_size({name}), 0)" for name in names.split())
            cursor.execute(f"SELECT coalesce(sum({row}), 0) FROM {table}")
            total += cursor.fetchone()[0]
    return total


def converse(texts: list[str]) -> tuple[dict[int, int], list[float], list[str]]:
    from chat.runtime import inbox, runner
    from chat.web import access

    conversation, _ = access.open_conversation(access.Customer())
    before, sizes, seconds, replies = stored(), {}, [], []
    for number, text in enumerate(texts, 1):
        seq = inbox.accept_message(conversation.pk, inbox.Message(client_id=uuid4().hex, text=text))
        began = time.perf_counter()
        runner.advance(conversation.pk)
        seconds.append(time.perf_counter() - began)
        replies.append(" ".join(event.text for event in conversation.events.filter(seq__gt=seq)))
        if number in (200, 400):
            sizes[number] = stored() - before
    return sizes, seconds, replies


def plain(texts: list[str], replies: list[str]) -> int:
    from chat.runtime import checkpoints

    said, before = iter(replies), stored()
    builder = StateGraph(MessagesState).add_node("reply", lambda state: {"messages": [AIMessage(next(said))]})
    with checkpoints.pool().connection() as conn:
        graph = builder.add_edge(START, "reply").compile(PostgresSaver(conn))
        config = {"configurable": {"thread_id": uuid4().hex}}
        for text in texts:
            graph.invoke({"messages": [text]}, config)
    return stored() - before


def sizes() -> None:
    chance = random.Random(1)
    store([an_order(str(n)) for n in range(1001, 1011)])
    short = [TOPICS[turn % 3].format(n=chance.randrange(1001, 1011)) for turn in range(1000)]
    long = [" ".join([text, *chance.choices(WORDS, k=70)])[:500] for text in short[:400]]
    for name, texts in (("Short messages", short), ("500 characters", long)):
        ours, seconds, replies = converse(texts)
        theirs = plain(texts[:200], replies)
        print(f"{name}: {ours[200]:,} bytes at 200 turns, {ours[400] / ours[200]:.2f} times that at 400")
        print(f"  A plain graph at 200: {theirs:,}, so we take {ours[200] / theirs:.1%}")
        print(
            f"  Turns 4 to 18: {1000 * median(seconds[3:18]):.0f} ms; "
            f"the last 15: {1000 * median(seconds[-15:]):.0f} ms"
        )


def pruning() -> None:
    from chat.models import Conversation
    from chat.upkeep.storage import retention

    settings.STILLHERE_PRUNE_DAYS = 0
    Conversation.objects.bulk_create(Conversation() for _ in range(5600))
    with connection.cursor() as cursor:
        cursor.execute(
            """TRUNCATE checkpoints, checkpoint_blobs, checkpoint_writes;
            INSERT INTO checkpoints (thread_id, checkpoint_id, checkpoint)
            SELECT 'chat-' || id, to_char(n, 'FM000'), '{"ts": "2026-01-01T00:00:00Z"}'
            FROM chat_conversation, generate_series(1, 200) n;
            INSERT INTO checkpoint_blobs
            SELECT thread_id, '', 'whole', checkpoint_id, '', '' FROM checkpoints;
            ANALYZE"""
        )
    process, began = psutil.Process(), time.perf_counter()
    samples = [process.memory_info().rss]

    def sampled(execute, *call):
        samples.append(process.memory_info().rss)
        return execute(*call)

    with connection.execute_wrapper(sampled):
        dropped = retention.prune().counts["checkpoints"]
    print(
        f"Pruned {dropped:,} in {time.perf_counter() - began:.0f} s; "
        f"memory grew by {(max(samples) - samples[0]) / 1e6:.1f} MB"
    )


if __name__ == "__main__":
    with scratch_database():
        from chat.runtime import checkpoints

        settings.STILLHERE_RATE_LIMITS = False
        logging.disable(logging.INFO)
        checkpoints.setup()
        try:
            sizes()
            pruning()
        finally:
            checkpoints.pool().close()
