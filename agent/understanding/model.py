"""Understanding by a language model. It proposes commands as tool calls; code decides which ones stand."""

from dataclasses import dataclass, replace

from langchain_core.language_models import BaseChatModel

from agent.understanding.answers import yes_or_no
from agent.understanding.commands import Understanding
from agent.understanding.completion import ModelFailed, complete, deadline_of, usage_of
from agent.understanding.evidence import borne_out
from agent.understanding.prompt import instructions
from agent.understanding.situation import Situation, Understander
from agent.understanding.tools import read_calls, tools_for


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
