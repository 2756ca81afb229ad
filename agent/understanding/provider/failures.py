"""Why a call to the model gave nothing."""

import queue

from agent.hosts import PrivateHost
from agent.understanding.commands import Usage

TIMED_OUT, PRIVATE = "timed out", "it is on a private network"


class ModelFailed(Exception):
    """Operators read the reason, so it never quotes the server, which may quote the customer or the key."""

    def __init__(self, reason: str, spent: Usage | None = None) -> None:
        super().__init__(reason)
        self.usage = Usage(failure=reason) + (spent or Usage())


def reason_for(error: Exception) -> str:
    import openai  # slow to import, and of no use with no model

    match error:
        case queue.Empty() | TimeoutError() | openai.APITimeoutError():
            return TIMED_OUT
        case openai.APIStatusError():
            return f"HTTP {error.status_code}"
        case openai.APIConnectionError():
            return PRIVATE if _was_private(error) else "connection failed"
    return f"unreadable reply ({type(error).__name__})"


def _was_private(error: BaseException | None) -> bool:
    """Each library on the way wraps the cause in an error of its own."""
    return error is not None and (isinstance(error, PrivateHost) or _was_private(error.__cause__))
