"""What `stillhere doctor` looks at. A check returns what it found, or raises what is wrong and the cure."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db.models import Min

from agent.ports.shop import Unavailable
from agent.understanding.completion import ModelFailed, complete, deadline_of
from agent.understanding.prompt import RULES, as_json
from agent.understanding.provider.failures import PRIVATE
from agent.understanding.tools import tools_for
from chat.encryption import Unreadable, key_ring
from chat.runtime import inbox
from chat.runtime.flows import flows
from chat.upkeep import processes
from chat.upkeep.metrics import age
from chat.upkeep.storage import keys
from chat.upkeep.versions import stranded
from config import connections, ports
from config.errors import Fault
from shop.stores.connection import connected

LONG_WAIT_SECONDS = 30
MODEL_CURES = {
    "HTTP 400": "It refuses tools or an option. Check STILLHERE_MODEL_API and STILLHERE_MODEL_OPTIONS.",
    "HTTP 401": "Check OPENAI_API_KEY.",
    "HTTP 404": "Check STILLHERE_MODEL, and that OPENAI_BASE_URL ends in /v1.",
    PRIVATE: "To allow that, set STILLHERE_PRIVATE_ADDRESSES=on in the server's environment.",
    "timed out": "Turn its thinking off in STILLHERE_MODEL_OPTIONS, or raise STILLHERE_MODEL_TIMEOUT.",
    "the day's tokens are spent": "Raise STILLHERE_MODEL_DAILY_TOKENS, or wait for tomorrow.",
}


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
    if platform := connected():
        try:
            return f"{platform.name}: {platform.check()}"
        except Unavailable as error:
            raise Fault(str(error), "See docs/stores.md for what the store must allow.") from None
    try:
        (behind := ports.shop()).order("0")
        behind.categories()
    except Unavailable as error:
        raise Fault(str(error), "Check the shop's address and its secret, and that it is up.") from None
    return "it was asked for an order and its categories"


def model(values: Any = settings) -> str:
    """The two kinds of request that a turn makes: the product's own tools, and a streamed answer."""
    if (configured := ports.model_in(values)) is None:
        return "none is set, so understanding is local"
    name, parts = values.STILLHERE_MODEL, list[str]()
    message = as_json({"language": "en", "message": "I would like to talk to a person."})
    try:
        tools = tools_for(list(flows()))
        reply = complete(configured, RULES, message, tools=tools, deadline=deadline_of(configured))
        complete(
            configured, "Be brief.", "Say hello.", on_text=parts.append, deadline=deadline_of(configured)
        )
    except ModelFailed as failed:
        cure = MODEL_CURES.get(
            str(failed), "Check OPENAI_BASE_URL, the account's quota and the server's status."
        )
        raise Fault(f"{name} failed: {failed}", cure) from None
    if not reply.tool_calls:
        raise Fault(f"{name} called no tool.", "It needs a model and a server that can: see docs/models.md.")
    if not parts:
        raise Fault(f"{name} streamed no words.", "Check that no proxy holds a stream back.")
    return f"{name} called a tool and streamed an answer"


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
    "Mailbox": (connections.mailbox, ""),
    "Shop": (shop, "Database"),
    "Model": (model, ""),
}
