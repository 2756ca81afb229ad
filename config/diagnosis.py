"""What `stillhere doctor` looks at. A check returns what it found, or raises what is wrong and the cure."""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db.models import Min
from langchain_core.messages import HumanMessage

from agent.ports.shop import Unavailable
from chat.encryption import Unreadable, key_ring
from chat.runtime import inbox
from chat.runtime.flows import flows
from chat.upkeep import processes
from chat.upkeep.metrics import age
from chat.upkeep.storage import keys
from chat.upkeep.versions import stranded
from config import connections, ports
from config.errors import Fault

LONG_WAIT_SECONDS = 30


def key_ring_fits() -> str:
    try:
        keys.check()
    except (ImproperlyConfigured, Unreadable) as error:
        raise Fault(str(error), "Do not make a new key: nothing stored opens without the old one.") from None
    return f"the first of {len(key_ring().ciphers)} is {key_ring().first.hex()}"


def cases() -> str:
    if gone := next(stranded(flows()), None):
        raise Fault(f"Cases are stranded: {gone.why}.", "Put that code back. See docs/flows.md.")
    return "this code can finish every open one"


def queue() -> str:
    waited = age(inbox.due().aggregate(oldest=Min("due_at"))["oldest"])
    if waited > LONG_WAIT_SECONDS:
        cure = "Mend the workers if they are down, and otherwise add more. See docs/runbook.md."
        raise Fault(f"An input has waited {waited:.0f} s.", cure)
    return f"the longest wait is {waited:.1f} s"


def running(role: str) -> Callable[[], str]:
    def check() -> str:
        if not (live := processes.processes(role)):
            raise Fault(
                "None is running.", f"Start one with `stillhere {role}`. If it ends, its log says why."
            )
        return f"{len(live)} running"

    return check


def shop() -> str:
    """It only reads."""
    try:
        (behind := ports.shop()).order("0")
        behind.categories()
    except Unavailable as error:
        raise Fault(str(error), "Check the shop's address and its secret, and that it is up.") from None
    return "it was asked for an order and its categories"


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
    "Database": (connections.database, ""),
    "Keys": (key_ring_fits, "Database"),
    "Cases": (cases, "Database"),
    "Queue": (queue, "Database"),
    "Broker": (connections.broker, ""),
    "Workers": (running("worker"), "Broker"),
    "Scheduler": (running("scheduler"), "Broker"),
    "Files": (connections.files, ""),
    "Mail": (connections.mail, ""),
    "Shop": (shop, "Database"),
    "Model": (model, ""),
}
