"""Understanding with no language model: readers propose candidates, and a small learnt model ranks them."""

from agent.understanding.local.understander import LocalUnderstander

__all__ = ["LocalUnderstander"]
