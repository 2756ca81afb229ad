"""Understanding by a language model. It proposes commands as tool calls; code decides which ones stand."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from langchain_core.language_models import BaseChatModel
from pydantic import SecretStr

from agent.understanding.answers import yes_or_no
from agent.understanding.commands import Understanding
from agent.understanding.completion import ModelFailed, complete, deadline_of, usage_of
from agent.understanding.evidence import borne_out
from agent.understanding.prompt import instructions
from agent.understanding.situation import Situation, Understander
from agent.understanding.tools import read_calls, tools_for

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


@dataclass(frozen=True)
class ModelUnderstander:
    model: BaseChatModel
    fallback: Understander

    def understand(self, text: str, situation: Situation) -> Understanding:
        asked = situation.offered or (situation.case and situation.case.asking)
        if asked and yes_or_no(text) in ("yes", "no"):
            # A yes can move money, so no model has a say in it. It is also the commonest message of all.
            return self.fallback.understand(text, situation)
        try:
            return self._ask_model(text, situation)
        except ModelFailed as failed:
            return replace(self.fallback.understand(text, situation), usage=failed.usage)

    def _ask_model(self, text: str, situation: Situation) -> Understanding:
        reply = complete(
            self.model,
            instructions(situation),
            text,
            tools=tools_for(situation),
            deadline=deadline_of(self.model),
        )
        usage = usage_of(reply)
        try:
            proposed = read_calls(reply.tool_calls, situation)
        except ModelFailed as failed:
            raise ModelFailed(str(failed), usage) from None
        if not (commands := borne_out(proposed, text, situation, self.fallback)):
            raise ModelFailed("commands not borne out by the customer's words", usage)
        return Understanding(commands, usage=usage)
