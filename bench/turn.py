"""Where a turn's CPU time goes: python -m bench.turn, beside a running `up`. See docs/capacity.md."""

import logging
import random
import threading
import time
from collections import Counter
from collections.abc import Callable
from uuid import uuid4

from django.conf import settings

from bench import talking
from bench.scratch import scratch_database
from tests.shop.records import an_order, store

CONVERSATIONS = 20

spent: Counter[str] = Counter()
inside = threading.local()


def counted(part: str, function: Callable) -> Callable:
    """Its CPU time goes to that part, less the time of any counted function which it calls."""

    def call(*args, **kwargs):
        outer, began = getattr(inside, "part", None), time.thread_time()
        inside.part = part
        try:
            return function(*args, **kwargs)
        finally:
            seconds, inside.part = time.thread_time() - began, outer
            spent[part] += seconds
            spent[outer] -= seconds

    return call


def charge(part: str, owner: object, *names: str) -> None:
    for name in names:
        setattr(owner, name, counted(part, getattr(owner, name)))


def charge_the_parts() -> None:
    from langgraph.pregel import Pregel

    from agent.dialogue.graph import DIALOGUE
    from chat.ports.pooled import PooledPort
    from chat.runtime import publication
    from chat.runtime.checkpoints import EncryptedSaver
    from chat.runtime.flows import flows
    from config.ports import for_shop

    charge("LangGraph, around the steps", Pregel, "invoke", "get_state", "copy")
    for graph in (DIALOGUE, flows().newest["order_status"].compiled):
        for node in graph.builder.nodes.values():
            if hasattr(node.runnable, "func"):
                charge("The steps' own code", node.runnable, "func")
    charge("Understanding", for_shop().understander, "understand")
    charge("Writing checkpoints", EncryptedSaver, "put", "put_writes")
    charge("Reading checkpoints", EncryptedSaver, "get_tuple")
    charge("Publishing", publication, "publish")
    find = PooledPort.__getattr__
    PooledPort.__getattr__ = lambda port, name: counted("The shop and other ports", find(port, name))


def converse(number: int) -> float:
    """The worker's CPU time for one conversation."""
    from chat.runtime import inbox, runner
    from chat.web import access

    conversation, _ = access.open_conversation(access.Customer())
    seconds = 0.0
    for text in talking.messages(random.Random(number)):
        inbox.accept_message(conversation.pk, inbox.Message(uuid4().hex, text))
        began = time.process_time()
        runner.advance(conversation.pk)
        seconds += time.process_time() - began
    assert sum("delivered" in event.text for event in conversation.events.all()) == talking.TURNS
    return seconds


def main() -> None:
    with scratch_database():
        from chat.runtime import checkpoints
        from config.celery import warm_up

        settings.STILLHERE_RATE_LIMITS = False
        logging.disable(logging.INFO)
        checkpoints.setup()
        numbers = range(talking.FIRST_ORDER, talking.FIRST_ORDER + talking.ORDERS)
        store([an_order(str(number), email=f"{number}@example.com") for number in numbers])
        warm_up()
        converse(-1)
        charge_the_parts()
        total = sum(map(converse, range(CONVERSATIONS)))
        checkpoints.pool().close()
    del spent[None]
    spent["The rest"] = total - spent.total()
    for part, seconds in [*spent.most_common(), ("A turn", total)]:
        print(f"{part:<30}{1000 * seconds / CONVERSATIONS / talking.TURNS:6.1f} ms {seconds / total:5.0%}")


if __name__ == "__main__":
    main()
