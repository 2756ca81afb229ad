"""A customer's message on its way into the graph's state, and the reply on its way out."""

from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage, convert_to_messages
from langgraph.channels import LastValue

from agent.adapter.graphs import Graph
from agent.inputs import CustomerMessage

CUSTOMERS = "customer-"  # how the id of such a message begins
UNFINISHED = "This call ended in an error. It may or may not have had its effect."


def in_words(given: CustomerMessage) -> str:
    return " ".join([given["text"], *(f"[{file['name']}]" for file in given.get("files", []))]).strip()


def as_input(graph: Graph, state: dict[str, Any], given: CustomerMessage) -> dict[str, Any]:
    # A provider refuses, for good, a history in which a call has no result.
    results = [
        ToolMessage(UNFINISHED, tool_call_id=call["id"], name=call["name"], status="error")
        for call in open_calls(state)
    ]
    has_reducer = not isinstance(graph.channels["messages"], LastValue)
    earlier = [] if has_reducer else state.get("messages") or []
    return {"messages": [*earlier, *results, HumanMessage(in_words(given), id=CUSTOMERS + given["id"])]}


def since_the_customer(state: dict[str, Any]) -> list[BaseMessage]:
    """What the graph has added since the customer's last message."""
    added = state.get("messages") or []
    messages = convert_to_messages(added if isinstance(added, list) else [added])
    theirs = [n for n, message in enumerate(messages) if (message.id or "").startswith(CUSTOMERS)]
    return messages[theirs[-1] + 1 :] if theirs else messages


def open_calls(state: dict[str, Any]) -> list[Any]:
    """The tool calls that the history ends on, and that have no result."""
    answered = set()
    for message in reversed(since_the_customer(state)):
        if not isinstance(message, ToolMessage):
            return [call for call in getattr(message, "tool_calls", []) if call["id"] not in answered]
        answered.add(message.tool_call_id)
    return []


def closing_words(state: dict[str, Any]) -> str:
    said = [message.text.strip() for message in since_the_customer(state) if isinstance(message, AIMessage)]
    return said[-1] if said else ""
