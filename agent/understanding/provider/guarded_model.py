"""The model as the ports hand it out. Whoever calls it meets the deadline, the breaker and the meter."""

import json
import time
from collections.abc import AsyncIterator, Generator, Iterator, Sequence
from contextlib import closing
from typing import Any, cast

from langchain_core.callbacks import CallbackManagerForLLMRun
from langchain_core.language_models import BaseChatModel, LanguageModelInput
from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage, HumanMessage
from langchain_core.messages.ai import UsageMetadata
from langchain_core.messages.utils import count_tokens_approximately
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult
from langchain_core.runnables import Runnable, RunnableBinding
from pydantic import Field

from agent.understanding.meter import Call, Meter
from agent.understanding.provider.breaker import Breaker
from agent.understanding.provider.deadline import until
from agent.understanding.provider.failures import TIMED_OUT, ModelFailed

DEFAULT_TIMEOUT = 20.0
SLOW_SECONDS = 5  # a failure that takes this long counts as a timeout does
MAX_TOKEN_COUNT = 10_000_000  # a server's count is stored, so it has to fit a column
FINISH_FIELDS = ("finish_reason", "normalized_finish_reason")


class GuardedModel(BaseChatModel):
    """A LangChain chat model around another. A call takes an optional `deadline`, and raises ModelFailed."""

    client: BaseChatModel
    request_timeout: float = DEFAULT_TIMEOUT
    tool_options: dict[str, Any] = Field(default_factory=dict)
    meter: Meter = Field(default_factory=Meter)
    breaker: Breaker = Field(default_factory=Breaker)
    # Some chat templates open the <think> block themselves, so only its end shows that there was one.
    thinks_unmarked: bool = False

    @property
    def _llm_type(self) -> str:
        return "guarded"

    def bind_tools(self, tools: Sequence[Any], **kwargs: Any) -> Runnable[LanguageModelInput, AIMessage]:
        bound = self.client.bind_tools(tools, **self.tool_options | kwargs)
        return self.bind(**bound.kwargs if isinstance(bound, RunnableBinding) else {})

    def _generate(
        self,
        messages: list[BaseMessage],
        stop: list[str] | None = None,
        run_manager: CallbackManagerForLLMRun | None = None,
        **kwargs: Any,
    ) -> ChatResult:
        self._admit()
        [reply] = self._call(messages, streamed=False, stop=stop, **kwargs)
        return ChatResult(generations=[ChatGeneration(message=reply)])

    def _stream(
        self,
        messages: list[BaseMessage],
        stop: list[str] | None = None,
        run_manager: CallbackManagerForLLMRun | None = None,
        **kwargs: Any,
    ) -> Iterator[ChatGenerationChunk]:
        """Servers repeat the usage and the finish reason, which LangChain would add up. They come once."""
        self._admit()
        ending = AIMessageChunk(content="")
        with closing(self._call(messages, streamed=True, stop=stop, **kwargs)) as parts:
            for part in parts:
                finish = {
                    k: part.response_metadata.pop(k) for k in FINISH_FIELDS if k in part.response_metadata
                }
                ending.response_metadata = finish | ending.response_metadata
                ending.usage_metadata, part.usage_metadata = (
                    part.usage_metadata or ending.usage_metadata,
                    None,
                )
                chunk = cast(AIMessageChunk, part)
                chunk.chunk_position = None
                yield ChatGenerationChunk(message=chunk)
        yield ChatGenerationChunk(message=ending)

    def _admit(self) -> None:
        if self.meter.is_spent():
            raise ModelFailed("the day's tokens are spent")
        if self.breaker.is_open(probe=lambda: list(self._call([HumanMessage("Say OK.")], streamed=False))):
            raise ModelFailed("the provider is down")

    def _call(
        self, messages: list[BaseMessage], *, streamed: bool, deadline: float | None = None, **kwargs: Any
    ) -> Generator[AIMessage, None, None]:
        async def request() -> AsyncIterator[AIMessage]:
            if streamed:
                async for chunk in self.client.astream(messages, **kwargs):
                    yield chunk
            else:
                yield await self.client.ainvoke(messages, **kwargs)

        began, text, counted, failure = time.monotonic(), "", None, ""
        try:
            with closing(until(deadline or began + self.request_timeout, request())) as parts:
                for part in parts:
                    text, counted = text + part.text, part.usage_metadata or counted
                    yield part
        except ModelFailed as failed:
            failure = str(failed)
            raise
        finally:
            seconds = time.monotonic() - began
            self.thinks_unmarked |= "</think>" in text and "<think>" not in text
            self.breaker.note(
                waited_in_vain=failure == TIMED_OUT or (bool(failure) and seconds > SLOW_SECONDS)
            )
            was_turned_away = failure not in ("", TIMED_OUT) and not text
            tokens = (0, 0) if was_turned_away else tokens_in(counted) or _estimate(messages, kwargs, text)
            self.meter.record(Call(*tokens, seconds, bool(failure)))


def tokens_in(counted: UsageMetadata | None) -> tuple[int, int] | None:
    """Those sent, and those received."""
    if not (counted and counted["input_tokens"]):
        return None
    counts = counted["input_tokens"], counted["output_tokens"]
    sent, received = (min(max(count, 0), MAX_TOKEN_COUNT) for count in counts)
    return sent, received


def _estimate(messages: list[BaseMessage], options: dict[str, Any], reply: str) -> tuple[int, int]:
    """A provider charges for a request that we gave up on, and some servers report no usage at all."""
    tools = json.dumps(options.get("tools", []), default=str)
    return count_tokens_approximately([*messages, tools]), count_tokens_approximately([reply])
