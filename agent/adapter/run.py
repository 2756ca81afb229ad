"""One run of the graph, with its tokens and its tools' progress shown as they come."""

import asyncio
import json
import threading
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from contextvars import Token
from functools import cache
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import AIMessage, AIMessageChunk
from langchain_core.outputs import LLMResult

from agent.adapter import context, replies
from agent.adapter.graphs import Graph
from agent.ports import Ports
from agent.text import clean
from agent.understanding.commands import Usage
from agent.wording import Language

THREADS = 256  # for sync nodes, of all the turns that a worker runs. They are started as needed
DRAFT_SECONDS = 0.05
MAX_PROGRESS = 200
# Each step is saved before the next begins.
OPTIONS: dict[str, Any] = {
    "durability": "sync",
    "subgraphs": True,
    "stream_mode": ["messages", "tools", "custom"],
}

_starting = threading.Lock()


def on_the_loop(work: Coroutine[Any, Any, Any]) -> Future[Any]:
    """One event loop serves the whole process, since a graph's async clients outlive a turn."""
    with _starting:
        return asyncio.run_coroutine_threadsafe(work, _loop())


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    loop.set_default_executor(ThreadPoolExecutor(THREADS, "node"))

    def serve() -> None:
        while True:
            with suppress(SystemExit):  # one node's, which fails only its own turn
                loop.run_forever()

    threading.Thread(target=serve, name="graphs", daemon=True).start()
    return loop


def chunks_of(graph: Graph, given: Any, *, is_async: bool, **options: Any) -> Iterator[Any]:
    """What the run streams, and None whenever it has been quiet for a moment."""
    if not is_async:
        yield from graph.stream(given, **OPTIONS, **options)
        return
    chunks: SimpleQueue[Any] = SimpleQueue()

    async def pump() -> None:
        async for chunk in graph.astream(given, **OPTIONS, **options):
            chunks.put(chunk)

    run = on_the_loop(pump())
    run.add_done_callback(chunks.put)
    while True:
        try:
            chunk = chunks.get(timeout=4 * DRAFT_SECONDS)
        except Empty:
            chunk = None
        if chunk is run:
            run.result()
            return
        yield chunk


class Display:
    """Shows the customer the reply that is being written, or else which tools are at work."""

    def __init__(self, ports: Ports, language: Language) -> None:
        self.ports, self.language = ports, language
        self.tools: dict[str, str] = {}
        self.message: str | None = None
        self.draft = self.shown = ""
        self.shown_at = 0.0

    def take(self, chunk: Any) -> None:
        match chunk:
            # What a model writes inside a tool is that tool's result, and no reply.
            case _, "messages", (AIMessageChunk() as part, _) if part.text and not self.tools:
                self.draft = (self.draft if part.id == self.message else "") + part.text
                self.message = part.id
            case _, "tools", {"event": "tool-started", "tool_call_id": call, "tool_name": name}:
                self.tools[call] = name.replace("_", " ")
                self.say(replies.WORKING(tools=", ".join(dict.fromkeys(self.tools.values())))[self.language])
            case _, "tools", {"event": "tool-finished" | "tool-error", "tool_call_id": call}:
                self.tools.pop(call, None)
            case _, "custom", str(text):
                self.say(text)
        if self.draft != self.shown and monotonic() - self.shown_at >= DRAFT_SECONDS:
            self.shown, self.shown_at = self.draft, monotonic()
            self.ports.stream(clean(self.draft))

    def say(self, progress: str) -> None:
        self.draft = self.shown = ""
        self.ports.progress(clean(progress[:MAX_PROGRESS]))


class Meter(BaseCallbackHandler):
    """Counts the tokens of every model that the graph calls, and tells `effect_key` which tool runs."""

    run_inline = True  # in the tool's own context
    ignore_chain = True

    def __init__(self) -> None:
        self.spent: dict[object, Usage] = {}
        self.calls: dict[UUID, Token[str]] = {}

    @property
    def usage(self) -> Usage:
        return sum(self.spent.values(), Usage())

    def count(self, message: object) -> None:
        if isinstance(message, AIMessage) and (spent := message.usage_metadata):
            self.spent[message.id or id(message)] = Usage(spent["input_tokens"], spent["output_tokens"])

    def on_llm_end(self, response: LLMResult, **kwargs: Any) -> None:
        for generations in response.generations:
            self.count(getattr(next(iter(generations), None), "message", None))

    def on_tool_start(
        self, serialized: dict[str, Any], input_str: str, *, run_id: UUID, **kwargs: Any
    ) -> None:
        # A node that calls a tool by itself gives it no id.
        call = kwargs.get("tool_call_id") or json.dumps(kwargs.get("inputs") or input_str, default=str)
        self.calls[run_id] = context.tool_call.set(f"{context.tool_call.get()}/{serialized['name']}:{call}")

    def on_tool_end(self, output: Any, *, run_id: UUID, **kwargs: Any) -> None:
        context.tool_call.reset(self.calls.pop(run_id))

    on_tool_error: Callable[..., None] = on_tool_end
