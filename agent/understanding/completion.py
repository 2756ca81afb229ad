"""One request to the language model: it ends by its deadline, with a whole reply or with ModelFailed."""

import asyncio
import queue
import threading
import time
from collections.abc import Callable, Coroutine, Generator, Sequence
from contextlib import closing
from functools import cache
from typing import Any, cast

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AIMessageChunk, HumanMessage, SystemMessage

from agent.understanding.commands import Usage
from agent.understanding.situation import Said

Tool = dict[str, Any]  # in OpenAI's format

DEFAULT_TIMEOUT = 20.0
MAX_QUOTED = 600  # characters of one earlier message
MAX_TOKEN_COUNT = 10_000_000  # a server's count is stored, so it has to fit a column

_starting = threading.Lock()


class ModelFailed(Exception):
    """Operators read the reason, so it never quotes the server, which may quote the customer or the key."""

    def __init__(self, reason: str, spent: Usage | None = None) -> None:
        super().__init__(reason)
        self.usage = Usage(failure=reason) + (spent or Usage())


def tool(name: str, description: str, properties: dict[str, Any], required: Sequence[str] = ()) -> Tool:
    parameters = {"type": "object", "properties": properties, "required": list(required)}
    return {
        "type": "function",
        "function": {"name": name, "description": description, "parameters": parameters},
    }


def transcript(said: Sequence[Said]) -> str:
    """One line for each message, so that a customer cannot type a line that passes for the assistant's."""
    return "\n".join(f"{one['author']}: {' '.join(one['text'].split())[:MAX_QUOTED]}" for one in said)


def deadline_of(model: BaseChatModel) -> float:
    return time.monotonic() + (getattr(model, "request_timeout", None) or DEFAULT_TIMEOUT)


def usage_of(reply: AIMessage) -> Usage:
    if not (tokens := reply.usage_metadata):
        return Usage()
    counts = tokens["input_tokens"], tokens["output_tokens"]
    sent, received = (min(max(count, 0), MAX_TOKEN_COUNT) for count in counts)
    return Usage(sent, received)


def without_thoughts(text: str) -> str:
    """Some servers leave a reasoning model's <think> block in its reply."""
    if text.lstrip().startswith("<think>") or "</think>" in text:
        text = text.partition("</think>")[2]
    return text.strip()


def complete(
    model: BaseChatModel,
    instructions: str,
    message: str,
    *,
    deadline: float,
    tools: Sequence[Tool] = (),
    on_text: Callable[[str], None] | None = None,
) -> AIMessage:
    """With `on_text` the reply is streamed, and it is called with all of the text so far.

    A request holds no assistant or tool message: servers differ most in what they demand of those.
    """
    bound = model.bind_tools(tools) if tools else model
    prompt = [SystemMessage(instructions), HumanMessage(message)]

    async def request(put: Callable[[AIMessage], None]) -> None:
        if on_text:
            async for chunk in bound.astream(prompt):
                put(chunk)
        else:
            put(await bound.ainvoke(prompt))

    reply: AIMessage | None = None
    with closing(_parts(request, deadline)) as parts:
        for part in parts:
            reply = cast(AIMessageChunk, reply) + cast(AIMessageChunk, part) if reply else part
            if on_text and part.text:
                on_text(reply.text)
    return _whole(reply or AIMessage(""))


def _parts(
    request: Callable[[Callable[[AIMessage], None]], Coroutine[Any, Any, None]], deadline: float
) -> Generator[AIMessage, None, None]:
    # An HTTP timeout starts again with every byte, and a busy server sends keep-alives for minutes.
    # A thread cannot be stopped, but a task can, and that also closes its connection.
    parts: queue.SimpleQueue[AIMessage | None] = queue.SimpleQueue()
    with _starting:
        running = asyncio.run_coroutine_threadsafe(request(parts.put), _loop())
    running.add_done_callback(lambda _: parts.put(None))
    try:
        while (left := deadline - time.monotonic()) > 0:
            if (part := parts.get(timeout=left)) is None:
                return running.result()
            yield part
        raise TimeoutError
    except Exception as error:  # a broken server can make the client raise anything
        raise ModelFailed(_reason(error)) from None
    finally:
        running.cancel()


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="model", daemon=True).start()
    return loop


def _reason(error: Exception) -> str:
    import openai

    match error:
        case queue.Empty() | TimeoutError() | openai.APITimeoutError():
            return "timed out"
        case openai.APIStatusError():
            return f"HTTP {error.status_code}"
        case openai.APIConnectionError():
            return "connection failed"
    return f"unreadable reply ({type(error).__name__})"


def _whole(reply: AIMessage) -> AIMessage:
    # A stream that is cut short raises nothing. Only the missing finish reason tells.
    finish = reply.response_metadata.get("normalized_finish_reason")
    if finish in ("refusal", "content_filter"):
        raise ModelFailed("refused", usage_of(reply))
    if finish not in ("stop", "tool_call"):
        raise ModelFailed("cut off", usage_of(reply))
    if reply.invalid_tool_calls:
        raise ModelFailed("malformed tool call", usage_of(reply))
    return reply
