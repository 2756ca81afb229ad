"""The client of an OpenAI-compatible server."""

from collections.abc import Mapping
from typing import Any

from langchain_core.language_models import BaseChatModel
from pydantic import SecretStr

OPENAI = "https://api.openai.com/v1"
MAX_OUTPUT_TOKENS = 4000  # a reasoning model's thoughts count too


def connect(
    model: str, base_url: str, api_key: str, timeout: float, options: Mapping[str, Any] | None = None
) -> BaseChatModel:
    """`options` are added to the body of every request: {"temperature": 0}."""
    from langchain_openai import ChatOpenAI  # slow to import, and of no use with no model

    base_url = base_url.rstrip("/") or OPENAI
    return ChatOpenAI(
        model=model,
        base_url=base_url,
        api_key=SecretStr(api_key or "none"),  # a local server wants no key, but the client does
        timeout=timeout,
        max_retries=0,  # the local understander answers sooner than a retry would
        max_completion_tokens=MAX_OUTPUT_TOKENS,
        stream_usage=True,
        # The library picks the Responses API by the model's name, and few other servers have it.
        use_responses_api=None if base_url == OPENAI else False,
        extra_body=dict(options) if options else None,
    )
