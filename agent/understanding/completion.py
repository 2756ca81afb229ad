"""One request to the language model: it ends by its deadline, with a whole reply or with ModelFailed."""

import time
from base64 import b64encode
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from typing import Any, cast

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AIMessageChunk, HumanMessage, SystemMessage

from agent.understanding.commands import Usage
from agent.understanding.provider.failures import ModelFailed as ModelFailed
from agent.understanding.provider.guarded_model import DEFAULT_TIMEOUT, GuardedModel, tokens_in
from agent.understanding.situation import Said

Tool = dict[str, Any]  # in OpenAI's format

MAX_QUOTED = 600  # characters of one earlier message
# Servers have many words for a reply that ended by itself, such as `eos`, and few for one that did not.
CUT_SHORT = {"length", "max_tokens", "model_length", "incomplete", "failed", "error", "abort", "cancelled"}
CUT_SHORT |= {"insufficient_system_resource"}
# Some servers refuse a tool with no parameters, and others one whose parameters are empty.
UNUSED = {"unused": {"type": "string", "description": "Leave this out"}}


def tool(name: str, description: str, properties: dict[str, Any], required: Sequence[str] = ()) -> Tool:
    parameters = {"type": "object", "properties": properties or UNUSED, "required": list(required)}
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
    return Usage(*tokens_in(reply.usage_metadata) or (0, 0))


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
    jpeg: bytes = b"",
) -> AIMessage:
    """With `on_text` the reply is streamed, and it is called with all of the text so far but the thoughts.

    A request holds no assistant or tool message: servers differ most in what they demand of those.
    """
    guarded = model if isinstance(model, GuardedModel) else GuardedModel(client=model)
    bound = guarded.bind_tools(tools) if tools else guarded
    prompt = [SystemMessage(instructions), _with_picture(message, jpeg) if jpeg else HumanMessage(message)]
    if on_text is None:
        return _whole(bound.invoke(prompt, deadline=deadline))
    reply = AIMessageChunk(content="")
    with closing(
        cast(Generator[AIMessageChunk, None, None], bound.stream(prompt, deadline=deadline))
    ) as parts:
        for part in parts:
            reply += part
            if part.text and ("</think>" in reply.text or not _may_be_thinking(guarded, reply.text)):
                on_text(reply.text.rpartition("</think>")[2].lstrip())
    return _whole(reply)


def _with_picture(message: str, jpeg: bytes) -> HumanMessage:
    picture = {
        "type": "image_url",
        "image_url": {"url": f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"},
    }
    return HumanMessage([{"type": "text", "text": message}, picture])


def _may_be_thinking(model: GuardedModel, text: str) -> bool:
    return model.thinks_unmarked or "<think>".startswith(text.lstrip()[: len("<think>")])


def _whole(reply: AIMessage) -> AIMessage:
    # A stream that is cut short raises nothing. Only the missing finish reason tells.
    finish = reply.response_metadata.get("normalized_finish_reason")
    if finish in ("refusal", "content_filter"):
        raise ModelFailed("refused", usage_of(reply))
    if finish in (None, "length") or str(reply.response_metadata.get("finish_reason")).lower() in CUT_SHORT:
        raise ModelFailed("cut off", usage_of(reply))
    if reply.invalid_tool_calls:
        raise ModelFailed("malformed tool call", usage_of(reply))
    for call in reply.tool_calls:
        call["args"] = {name: value for name, value in call["args"].items() if name not in UNUSED}
    return reply
