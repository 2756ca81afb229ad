"""Understanding with no language model: rules for the talk around a case, a classifier for requests."""

from agent.understanding.local.reading import LocalUnderstander

__all__ = ["LocalUnderstander"]
