"""A gate for what needs more proof than a number and an email: a signed identity, or a code."""

from langgraph.graph import END

from agent.flows.graph import CaseGraph
from agent.flows.orders.codes import CODE, code_step
from agent.flows.orders.state import Lookup, owns

__all__ = ["CODE", "Verifying", "add_verification", "is_verified"]

Verifying = Lookup


def add_verification(graph: CaseGraph, *, after: str, then: str) -> None:
    """`after` is the step that follows the lookup, whose code steps lead back to it."""

    def next_step(state: Lookup) -> str:
        return END if "outcome" in state else then if is_verified(state) else code_step(state)

    graph.add_conditional_edges(after, next_step, ["make_code", "ask_code", "check_code", then, END])


def is_verified(state: Lookup) -> bool:
    order = state["found"]
    return owns(state, order["email"]) or state.get("verified") == order["id"]
