"""Worker processes that kill or freeze themselves just before or just after their n-th write."""

import json
import os
import signal
import subprocess
import sys
from functools import wraps
from itertools import count
from urllib.parse import urlsplit
from uuid import UUID


class Mortals:
    """Each is forked from one process that has loaded the agent, since a fresh start takes seconds."""

    def __init__(self):
        from django.conf import settings

        name = settings.DATABASES["default"]["NAME"]
        database = urlsplit(settings.DATABASE_URL)._replace(path=f"/{name}").geturl()
        self.parent = subprocess.Popen(
            [sys.executable, "-m", __name__],
            env={**os.environ, "DATABASE_URL": database, "DJANGO_SETTINGS_MODULE": "config.settings"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def advance(self, conversation, point, blow):
        """The point at which the blow fell, or None if the turn had fewer."""
        return self._tell([conversation, point, blow])

    def wake(self):
        """Let the frozen one go on, and wait for its end."""
        assert self._tell("wake") == 0

    def close(self):
        self.parent.communicate()

    def _tell(self, order):
        print(json.dumps(order), file=self.parent.stdin, flush=True)
        return json.loads(self.parent.stdout.readline())


def arm(point, blow, report):
    from langgraph.store.postgres import PostgresStore

    from chat import publishing
    from chat.checkpoints import EncryptedSaver
    from chat.ports.ledger import StoredLedger
    from shop.builtin import BuiltinShop

    passed = count()

    def reach(where):
        if next(passed) == point:
            os.write(report, where.encode())
            os.kill(os.getpid(), blow)

    def guarded(write):
        @wraps(write)
        def call(*args, **kwargs):
            reach(f"before {write.__qualname__}")
            result = write(*args, **kwargs)
            reach(f"after {write.__qualname__}")
            return result

        return call

    writes = {
        EncryptedSaver: ["put", "put_writes"],
        PostgresStore: ["put"],
        StoredLedger: ["reserve", "release", "once"],
        BuiltinShop: ["apply"],
        publishing: ["publish"],
    }
    for owner, names in writes.items():
        for name in names:
            setattr(owner, name, guarded(getattr(owner, name)))


def serve():
    import django

    django.setup()
    from chat import runner
    from config.celery import warm_up

    warm_up()
    frozen = None
    for order in map(json.loads, sys.stdin):
        if order == "wake":
            os.kill(frozen, signal.SIGCONT)
            answer, frozen = os.waitpid(frozen, 0)[1], None
        else:
            conversation, point, blow = order
            heard, report = os.pipe()
            if (child := os.fork()) == 0:
                arm(point, blow, report)
                runner.advance(UUID(conversation))
                os._exit(0)
            os.close(report)
            status = os.waitpid(child, os.WUNTRACED)[1]
            frozen = child if os.WIFSTOPPED(status) else None
            answer = os.read(heard, 200).decode() if status else None
            os.close(heard)
        print(json.dumps(answer), flush=True)
    if frozen:
        os.kill(frozen, signal.SIGKILL)


if __name__ == "__main__":
    serve()
