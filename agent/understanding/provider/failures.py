"""Why a call to the model gave nothing."""

import queue

from agent.understanding.commands import Usage

TIMED_OUT = "timed out"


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
            return "connection failed"
    return f"unreadable reply ({type(error).__name__})"
