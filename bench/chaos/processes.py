"""Forks the product's processes from one that has loaded the code, since a fresh start takes seconds.

A worker may also be told to kill itself where a random blow seldom lands, or to do without a safeguard.
"""

import json
import os
import random
import signal
import sys
from contextlib import nullcontext
from functools import wraps
from importlib import import_module
from pathlib import Path
from uuid import uuid4

import django
from django.core.management import call_command

SAFEGUARDS = ("lock", "effect-key", "input-record")
LOADED_LATE = [
    "celery.bin.celery",
    "celery.apps.worker",
    "kombu.transport.redis",
    "openai.resources",
    "uvicorn",
]


def take_out(safeguard: str) -> None:
    from agent.ports import ledger
    from chat.runtime import locks, runner

    if safeguard == "lock":
        locks.own = lambda *args: nullcontext(True)
    elif safeguard == "effect-key":
        ledger.effect_key = lambda case, name: f"{case}:{name}:{uuid4().hex}"
    elif safeguard == "input-record":
        as_agent_input = runner.as_agent_input
        runner.as_agent_input = lambda row: as_agent_input(row) | {"id": uuid4().hex}


def lay_traps(armed: Path, seed: int, chances: list[float]) -> None:
    """Between a turn and its publication, and between an effect and its record. Each death adds a line."""
    from chat.ports.ledger import StoredLedger
    from chat.runtime import publication

    chance = random.Random(seed)

    def trapped(write, likelihood):
        @wraps(write)
        def call(*args, **kwargs):
            if chance.random() < likelihood and armed.exists():
                with armed.open("a") as deaths:
                    print(write.__name__, file=deaths)
                os.kill(os.getpid(), signal.SIGKILL)
            return write(*args, **kwargs)

        return call

    publication.publish = trapped(publication.publish, chances[0])
    StoredLedger._settle = trapped(StoredLedger._settle, chances[1])


def serve() -> None:
    django.setup()
    from django.urls import get_resolver

    import config.asgi  # noqa: F401
    from config.celery import warm_up

    get_resolver().url_patterns  # noqa: B018
    for module in LOADED_LATE:
        import_module(module)
    warm_up()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    for order in map(json.loads, sys.stdin):
        if child := os.fork():
            print(child, flush=True)
            continue
        os.dup2(2, 1)
        take_out(order["without"])
        lay_traps(Path(order["armed"]), order["seed"], order["traps"])
        call_command(*order["command"])
        os._exit(0)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    serve()
