"""All that an agent or a flow of one's own imports."""

from agent.adapter.context import Identity, ask_customer, customer, effect_key, hand_off

__all__ = ["Identity", "ask_customer", "customer", "effect_key", "hand_off"]
