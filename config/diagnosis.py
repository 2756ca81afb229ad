"""What `stillhere doctor` looks at. A check returns what it found, or raises what is wrong and the cure."""

from collections.abc import Callable
from uuid import uuid4

from django import db
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Min
from langchain_core.messages import HumanMessage

from chat.encryption import Unreadable, key_ring
from chat.runtime import inbox
from chat.runtime.flows import flows
from chat.upkeep import processes
from chat.upkeep.metrics import age
from chat.upkeep.storage import keys
from chat.upkeep.storage.places import file_errors
from chat.upkeep.versions import stranded
from config import ports
from config.local.servers import database_fault, valkey_fault

LONG_WAIT_SECONDS = 30
FULL = 0.9
START_IT = "Start Stillhere with bin/start, or check that the server runs and that the setting names it."


class Fault(Exception):
    def __init__(self, what: str, cure: str) -> None:
        super().__init__(what)
        self.cure = cure


def database() -> str:
    if fault := database_fault(settings.DATABASE_URL):
        raise Fault(fault, START_IT)
    executor = MigrationExecutor(db.connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise Fault("Its tables are older than this code.", "Run `stillhere prepare`.")
    with db.connection.cursor() as cursor:
        cursor.execute(
            """SELECT count(*), current_setting('max_connections')::int, current_setting('server_version')
            FROM pg_stat_activity WHERE datname IS NOT NULL"""
        )
        used, most, version = cursor.fetchone()
    if used > FULL * most:
        cure = "Raise max_connections, or lower STILLHERE_WORKER_THREADS. See docs/capacity.md."
        raise Fault(f"{used} of its {most} connections are in use.", cure)
    return f"PostgreSQL {version}, {used} of {most} connections"


def key_ring_fits() -> str:
    try:
        keys.check()
    except (ImproperlyConfigured, Unreadable) as error:
        raise Fault(str(error), "Do not make a new key: nothing stored opens without the old one.") from None
    return f"the first of {len(key_ring().ciphers)} is {key_ring().first.hex()}"


def cases() -> str:
    if gone := next(stranded(flows()), None):
        raise Fault(f"Cases are stranded: {gone.why}.", "Put that code back. See docs/changing-flows.md.")
    return "this code can finish every open one"


def queue() -> str:
    waited = age(inbox.due().aggregate(oldest=Min("due_at"))["oldest"])
    if waited > LONG_WAIT_SECONDS:
        cure = "Mend the workers if they are down, and otherwise add more. See docs/runbook.md."
        raise Fault(f"An input has waited {waited:.0f} s.", cure)
    return f"the longest wait is {waited:.1f} s"


def broker() -> str:
    if not settings.REDIS_URL.startswith("redis"):
        raise Fault("REDIS_URL is not set, and no `stillhere up` runs in this home.", START_IT)
    if fault := valkey_fault(settings.REDIS_URL):
        raise Fault(fault, START_IT)
    return "it answers"


def running(role: str) -> Callable[[], str]:
    def check() -> str:
        if not (live := processes.processes(role)):
            raise Fault(
                "None is running.", f"Start one with `stillhere {role}`. If it ends, its log says why."
            )
        return f"{len(live)} running"

    return check


def files() -> str:
    try:
        default_storage.delete(default_storage.save(f"doctor-{uuid4().hex}", ContentFile(b"test")))
    except file_errors() as error:
        cure = "Check STILLHERE_STORAGE, its credentials and permissions, and the free space."
        raise Fault(f"A file could not be written: {error}", cure) from None
    return "one was written and deleted"


def model() -> str:
    if (configured := ports.model()) is None:
        return "none is set, so understanding is local"
    try:
        configured.invoke([HumanMessage("Say OK.")])
    except Exception as error:
        status = getattr(error, "status_code", None)
        cure = {
            401: "Check OPENAI_API_KEY.",
            404: "Check STILLHERE_MODEL, and that OPENAI_BASE_URL ends in /v1.",
        }
        raise Fault(
            f"{settings.STILLHERE_MODEL} failed: {type(error).__name__} {status or ''}".strip(),
            cure.get(status or 0, "Check OPENAI_BASE_URL, the account's quota and the server's status."),
        ) from None
    return f"{settings.STILLHERE_MODEL} answers"


# Each with the check that it would be pointless without.
CHECKS: dict[str, tuple[Callable[[], str], str]] = {
    "Database": (database, ""),
    "Keys": (key_ring_fits, "Database"),
    "Cases": (cases, "Database"),
    "Queue": (queue, "Database"),
    "Broker": (broker, ""),
    "Workers": (running("worker"), "Broker"),
    "Scheduler": (running("scheduler"), "Broker"),
    "Files": (files, ""),
    "Model": (model, ""),
}
