"""What a node or a tool can ask of the turn that it runs in."""

import hashlib
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypedDict

from langgraph.config import get_config
from langgraph.types import interrupt

QUESTION = "ask_customer"  # the `type` of such an interrupt's value


class Identity(TypedDict):
    """A customer, as the host site signed them in."""

    email: str
    name: str


@dataclass(frozen=True)
class Caller:
    """The turn's side of the functions below."""

    identity: Identity | None
    hand_off: Callable[[str], None]


caller: ContextVar[Caller | None] = ContextVar("caller", default=None)
tool_call: ContextVar[str] = ContextVar("tool_call", default="")  # tells apart those of one step


def effect_key() -> str:
    """The same whenever this step or tool call runs again, and different for every other."""
    config = get_config()
    at = config["metadata"]
    # Not the task's id, which is drawn anew in a subgraph that keeps no checkpoints.
    subgraph = at["langgraph_checkpoint_ns"].rpartition("|")[0]
    step = [at["langgraph_step"], at["langgraph_node"], at["langgraph_path"]]
    place = [config["configurable"].get("thread_id"), subgraph, step, tool_call.get()]
    return hashlib.sha256(ascii(place).encode()).hexdigest()[:32]


def customer() -> Identity | None:
    """Who the host site says that this is. None for a guest."""
    turn = caller.get()
    return turn.identity.copy() if turn and turn.identity else None


def hand_off(summary: str) -> None:
    """Puts the conversation in the team's inbox when this turn ends. The graph goes on."""
    if (turn := caller.get()) is None:
        raise RuntimeError("hand_off() works only in a graph that Stillhere runs.")
    turn.hand_off(str(summary))


def ask_customer(text: str, choices: Sequence[str] = ()) -> str:
    """Pauses until the customer answers. As with `interrupt`, the node then runs again from its top."""
    return str(interrupt({"type": QUESTION, "text": str(text), "choices": [str(each) for each in choices]}))
