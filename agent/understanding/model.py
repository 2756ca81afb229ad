"""Understanding by a language model. It proposes commands as tool calls; code decides which ones stand."""

from dataclasses import dataclass, replace

from langchain_core.language_models import BaseChatModel

from agent.understanding.answers import yes_or_no
from agent.understanding.commands import PERSON, LookUp, Understanding, Usage
from agent.understanding.completion import ModelFailed, complete, deadline_of, usage_of
from agent.understanding.evidence import borne_out
from agent.understanding.prompt import RULES, instructions, state_of_the_chat
from agent.understanding.situation import Situation, Understander
from agent.understanding.tools import look_ups_in, read_calls, tools_for

MAX_ROUNDS = 2  # of look-ups
MAX_LOOK_UPS = 8


@dataclass(frozen=True)
class ModelUnderstander:
    model: BaseChatModel
    fallback: Understander

    def understand(self, text: str, situation: Situation) -> Understanding:
        asked = situation.offered or (situation.case and situation.case.asking)
        if (asked and yes_or_no(text) in ("yes", "no")) or text in (PERSON.en, PERSON.zh):
            # A yes can move money, so no model has a say in it. Nor can one keep a customer from a person.
            return self.fallback.understand(text, situation)
        spent: list[Usage] = []
        try:
            understanding = self._ask_model(text, situation, spent)
        except ModelFailed as failed:
            understanding = replace(self.fallback.understand(text, situation), usage=failed.usage)
        return replace(understanding, usage=sum(spent, understanding.usage))

    def _ask_model(self, text: str, situation: Situation, spent: list[Usage]) -> Understanding:
        shop = situation.records.rules() if situation.records else {}
        prefix, tools = instructions(RULES, shop, situation.guidance), tools_for(situation.flows)
        deadline = deadline_of(self.model)
        look_ups: list[LookUp] = []
        for _ in range(MAX_ROUNDS + 1):
            state = state_of_the_chat(text, situation, look_ups)
            reply = complete(self.model, prefix, state, tools=tools, deadline=deadline)
            spent.append(usage_of(reply))
            if wanted := [one for one in look_ups_in(reply.tool_calls) if one not in look_ups]:
                look_ups = [*look_ups, *wanted][:MAX_LOOK_UPS]
                continue
            is_open = bool(situation.case and not situation.case.finished)
            proposed = read_calls(reply.tool_calls, situation.flows, has_open_case=is_open)
            if not (commands := borne_out(proposed, text, situation, self.fallback)):
                raise ModelFailed("commands not borne out by the customer's words")
            return Understanding(commands, look_ups=look_ups)
        raise ModelFailed("too many look-ups")
