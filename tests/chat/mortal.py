"""Worker processes that kill or freeze themselves just before or just after their n-th write."""

import json
import os
import signal
import subprocess
import sys
from functools import wraps
from io import StringIO
from itertools import count
from urllib.parse import urlsplit
from uuid import UUID


def environment():
    """For another process on the tests' database."""
    from django.conf import settings

    database = urlsplit(settings.DATABASE_URL)._replace(path=f"/{settings.DATABASES['default']['NAME']}")
    return {**os.environ, "DATABASE_URL": database.geturl(), "DJANGO_SETTINGS_MODULE": "config.settings"}


class Mortals:
    """Each is forked from one process that has loaded the agent, since a fresh start takes seconds."""

    def __init__(self):
        self.parent = subprocess.Popen(
            [sys.executable, "-m", __name__],
            env=environment(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def advance(self, conversation, point, blow, sides=("before",)):
        """The point at which the blow fell, or None if the turn had fewer."""
        return self._tell([conversation, point, blow, sides])

    def run(self, command, point, settings, sides=("before",)):
        """The same for a command, whose points are its statements and its changes to files."""
        return self._tell([{"command": command, "settings": settings}, point, signal.SIGKILL, sides])

    def wake(self):
        """Let the frozen one go on, and wait for its end."""
        assert self._tell("wake") == 0

    def close(self):
        self.parent.communicate()

    def _tell(self, order):
        print(json.dumps(order), file=self.parent.stdin, flush=True)
        return json.loads(self.parent.stdout.readline())


def arm(point, blow, sides, report, job):
    from django.db.backends.utils import CursorWrapper
    from langgraph.store.postgres import PostgresStore

    from agent.flows.sales import presenter
    from chat.files.places import Folder
    from chat.ports.ledger import StoredLedger
    from chat.runtime import publication
    from chat.runtime.checkpoints import EncryptedSaver
    from shop.backends.builtin import BuiltinShop

    passed = count()

    def reach(where):
        if where.startswith(tuple(sides)) and next(passed) == point:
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
        publication: ["publish"],
        presenter: ["chart"],  # no write, but a costly step to die inside
    }
    if job:
        writes = {CursorWrapper: ["execute"], Folder: ["_save", "delete"]}
    for owner, names in writes.items():
        for name in names:
            setattr(owner, name, guarded(getattr(owner, name)))


def serve():
    import django

    django.setup()
    from django.core.management import call_command
    from django.test import override_settings

    from chat.runtime import runner
    from config.celery import warm_up

    warm_up()
    frozen = None
    for order in map(json.loads, sys.stdin):
        if order == "wake":
            os.kill(frozen, signal.SIGCONT)
            answer, frozen = os.waitpid(frozen, 0)[1], None
        else:
            work, point, blow, sides = order
            heard, report = os.pipe()
            if (child := os.fork()) == 0:
                arm(point, blow, sides, report, job := isinstance(work, dict))
                if job:
                    with override_settings(**work["settings"]):
                        call_command(*work["command"], stdout=StringIO())
                else:
                    runner.advance(UUID(work))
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
