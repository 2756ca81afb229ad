"""Ways to harm a running product at a known moment."""

import os
import signal
from contextlib import contextmanager

import psycopg

from tests.waiting import wait_for

STALLED = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'shop_order'::regclass"
LAST_WRITER = """
    SELECT metadata->>'worker' FROM checkpoints WHERE thread_id = %s ORDER BY checkpoint_id DESC LIMIT 1
"""


@contextmanager
def stalled_shop(database_url):
    """Turns stop when they reach the shop. Yields a function that waits for one: its worker's pid."""
    with psycopg.connect(database_url) as connection:
        connection.execute("LOCK TABLE shop_order")

        def worker_of(conversation):
            wait_for(lambda: connection.execute(STALLED).fetchone(), "a turn to reach the shop")
            [name] = connection.execute(LAST_WRITER, [f"chat-{conversation}"]).fetchone()
            return int(name.rpartition(":")[2])

        yield worker_of


@contextmanager
def frozen(pid):
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


@contextmanager
def down(stack, role, blow=signal.SIGKILL):
    """`up` is frozen meanwhile, or it would start the part again at once."""
    with frozen(stack.process.pid):
        for pid in stack.pids(role):
            os.kill(pid, blow)
        wait_for(lambda: not stack.pids(role), f"{role} to end")
        yield
    stack.wait_ready()
