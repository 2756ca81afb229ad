"""The client of an OpenAI-compatible server, and what guards every call to it."""

import re
from collections.abc import Mapping
from typing import Any, Literal
from urllib.parse import urlsplit

import httpx
from pydantic import SecretStr

from agent.hosts import AsyncPublicOnly
from agent.understanding.meter import Meter
from agent.understanding.provider.guarded_model import GuardedModel

Api = Literal["", "chat", "responses"]

OPENAI = "https://api.openai.com/v1"
# A reasoning model's thoughts count as output. Other servers may refuse a request whose prompt and
# longest reply would not fit their context together.
OUTPUT_TOKENS_AT_OPENAI, OUTPUT_TOKENS = 4000, 2000
FIRST_TO_NEED_RESPONSES = (5, 6)  # from this GPT on, chat completions take tools only with reasoning off


def connect(
    model: str,
    base_url: str,
    api_key: str,
    timeout: float,
    options: Mapping[str, Any] | None = None,
    *,
    api: Api = "",
    meter: Meter | None = None,
    public_only: bool = False,
) -> GuardedModel:
    """`options` are added to the body of every request: {"temperature": 0}."""
    from langchain_openai import ChatOpenAI  # slow to import, and of no use with no model

    base_url, body = base_url.rstrip("/") or OPENAI, dict(options or {})
    at_openai = f".{urlsplit(base_url).hostname}".endswith(".api.openai.com")
    responses = api == "responses" if api else at_openai and _needs_responses(model)
    longest = body.pop("max_completion_tokens", OUTPUT_TOKENS_AT_OPENAI if at_openai else OUTPUT_TOKENS)
    client = ChatOpenAI(
        model=model,
        base_url=base_url,
        api_key=SecretStr(api_key or "none"),  # a local server wants no key, but the client does
        timeout=timeout,
        max_retries=0,  # the local understander answers sooner than a retry would
        max_completion_tokens=None if "max_tokens" in body else longest,
        reasoning_effort=body.pop("reasoning_effort", None),  # the library spells it for either API
        stream_usage=True,
        use_responses_api=responses,
        store=False if responses else None,  # or the provider keeps what customers wrote
        extra_body=body or None,
        http_async_client=httpx.AsyncClient(transport=AsyncPublicOnly()) if public_only else None,
    )
    # Responses would otherwise make every argument required, and the model would make values up.
    lenient = {"strict": False} if responses else {}
    return GuardedModel(client=client, request_timeout=timeout, meter=meter or Meter(), tool_options=lenient)


def _needs_responses(model: str) -> bool:
    named = re.match(r"gpt-(\d+)(?:\.(\d+))?", model)
    version = (int(named[1]), int(named[2] or 0)) if named else (0, 0)
    return version >= FIRST_TO_NEED_RESPONSES or "codex" in model or "-pro" in model
