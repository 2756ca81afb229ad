"""Which of a question's options the customer means. In doubt it is none of them, and the flow asks."""

from agent.understanding.choices.picks import Pick, pick

__all__ = ["Pick", "pick"]
