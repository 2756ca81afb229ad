"""All that an agent or a flow of one's own imports. docs/stillhere.md is the reference."""

from langgraph.runtime import Runtime
from langgraph.types import interrupt

from agent.adapter.context import Identity, ask_customer, customer, effect_key, hand_off
from agent.flows.effects import act, refused, unless_approved
from agent.flows.flow import Flow
from agent.flows.graph import CaseGraph
from agent.flows.messages import CONFIRM, Terms, approval, confirmation
from agent.flows.orders import kit as orders
from agent.flows.prompts import in_words, one_of, yes_or_no
from agent.flows.state import CaseState, Update, finish, hand_over
from agent.flows.value import Value
from agent.ports import Ports
from agent.ports.shop import Refused
from agent.wording import Reply, money

__all__ = [
    "CONFIRM",
    "CaseGraph",
    "CaseState",
    "Flow",
    "Identity",
    "Ports",
    "Refused",
    "Reply",
    "Runtime",
    "Terms",
    "Update",
    "Value",
    "act",
    "approval",
    "ask_customer",
    "confirmation",
    "customer",
    "effect_key",
    "finish",
    "hand_off",
    "hand_over",
    "in_words",
    "interrupt",
    "money",
    "one_of",
    "orders",
    "refused",
    "unless_approved",
    "yes_or_no",
]
