"""A request that ends by its deadline.

An HTTP timeout starts again with every byte, and a busy server sends keep-alives for minutes. A thread
cannot be stopped, but a task can, and that also closes its connection.
"""

import asyncio
import queue
import threading
import time
from collections.abc import AsyncIterator, Generator
from contextvars import Context
from functools import cache

from langchain_core.messages import AIMessage

from agent.understanding.provider.failures import ModelFailed, reason_for

_starting = threading.Lock()


def until(deadline: float, request: AsyncIterator[AIMessage]) -> Generator[AIMessage, None, None]:
    """The parts of the reply as they come. `deadline` is by `time.monotonic`."""
    parts: queue.SimpleQueue[AIMessage | None] = queue.SimpleQueue()

    async def receive() -> None:
        async for part in request:
            parts.put(part)

    with _starting:
        # In a context of its own, or the caller's tracers would see the call twice.
        running = Context().run(asyncio.run_coroutine_threadsafe, receive(), _loop())
    running.add_done_callback(lambda _: parts.put(None))
    try:
        while (left := deadline - time.monotonic()) > 0:
            if (part := parts.get(timeout=left)) is None:
                return running.result()
            yield part
        raise TimeoutError
    except Exception as error:  # a broken server can make the client raise anything
        raise ModelFailed(reason_for(error)) from None
    finally:
        running.cancel()


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="model", daemon=True).start()
    return loop
