from collections.abc import Iterator
from contextlib import contextmanager
from time import sleep
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandParser
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from chat.runtime import checkpoints
from chat.upkeep.storage import keys
from config import first_operator, ports
from config.database import SHARED_SESSIONS, USE_SESSION_MODE, shares_sessions
from config.errors import CannotRun
from config.home import Home

# The two-number form of advisory lock, which cannot collide with a conversation's.
LOCK = "(1398032716, 1)"


class Command(BaseCommand):
    help = "Make the database, the first operator, the demo shop and the caches ready. Run it at each deploy."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--keep-password",
            action="store_true",
            help="leave the first operator's password for `up` to show",
        )
        parser.add_argument(
            "--cache-only", action="store_true", help="only fetch the encoder and learn; needs no database"
        )

    def handle(self, *args: Any, keep_password: bool, cache_only: bool, **options: Any) -> None:
        if cache_only:
            ports.warm_up()
            return
        if settings.STILLHERE_AGENT:
            ports.warm_up()  # a wrong path is told before the database is waited for
        home = Home(settings.STILLHERE_HOME)
        with _one_at_a_time():
            _require_pgvector()
            if shares_sessions(settings.DATABASE_URL):
                self.stderr.write(f"Warning: {SHARED_SESSIONS} {USE_SESSION_MODE}")
            call_command("versions", check=True)  # first, so that a refused deploy has changed nothing
            self.migrate()
            keys.check()
            checkpoints.setup()
            first_operator.create(home)
            ports.warm_up()
            if settings.STILLHERE_DEMO:
                call_command("load_demo", verbosity=0)
                call_command("load_demo_articles", verbosity=0)
            if not keep_password:
                first_operator.reveal_password(home)

    def migrate(self) -> None:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            self.stdout.write("Migrating the database...")
        # Run even with nothing to apply: an interrupted run may not have made the permissions.
        call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    own = connection.copy()
    try:
        with own.cursor() as cursor:
            # Not a blocking lock: the other's CREATE INDEX CONCURRENTLY would wait for our waiting query.
            while not cursor.execute(f"SELECT pg_try_advisory_lock{LOCK}").fetchone()[0]:
                sleep(0.2)
            try:
                yield
            finally:
                cursor.execute(f"SELECT pg_advisory_unlock{LOCK}")
    finally:
        own.close()


def _require_pgvector() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_available_extensions WHERE name = 'vector'")
        if not cursor.fetchone():
            raise CannotRun("The PostgreSQL server at DATABASE_URL needs the pgvector extension installed.")
