"""Whether a message answers an operator's question about a case, or is for the assistant.

An answer often reads like a request: "it was broken", "it came on Tuesday". So in doubt it is an answer,
and a person reads it.
"""

from agent.cases import Case
from agent.dialogue.floor import as_open_case
from agent.flows import Flows
from agent.ports import Ports
from agent.understanding import commands as c
from agent.understanding.patterns import fold, is_question, pattern
from agent.understanding.situation import Situation
from agent.wording import Language, as_declared

_WISH = pattern(
    r"\b(?:i (?:also )?(?:want|need|would like)|i'd (?:also )?like|(?:can|could) you|looking for)\b",
    r"^\W*(?:please )?(?:cancel|change|track|recommend|show|find|apply)\b|我(?:还|也)?[想要]|帮我|请|推荐",
)
_PAUSE = pattern(
    r"\b(?:let me|i'll|i will) (?:go (?:and )?)?(?:check|look|see|have a look|get back)\b",
    r"\b(?:one|a) (?:sec|second|moment|minute)\W*$|\b(?:hold|hang) on\W*$",
    r"稍等|等一?下|等等|我去?[看查找](?:看|查|找|一?下)",
)
_COURTESY = pattern(r"^\W*(?:hi|hello|hey|thanks|thank you|bye|[你您]好|在吗|谢谢|再见)\W*$")
MAX_PAUSE = 40  # characters: a longer message says more than "one moment"


def is_answer(text: str, case: Case, language: Language, flows: Flows, ports: Ports) -> bool:
    if _COURTESY.search(fold(text)) or (len(text) <= MAX_PAUSE and _PAUSE.search(fold(text))):
        return False
    in_hand = as_open_case(case, language, ports.encoder)
    situation = Situation(flows=list(flows), today=ports.now().date(), language=language, case=in_hand)
    commands = ports.understander.understand(as_declared(text), situation).commands
    own = case.state.get("order")
    orders = [each.text for each in commands if isinstance(each, c.Give) and each.name == "order"]
    of_another_order = any(order.lstrip("#").isalnum() and order.lstrip("#") != own for order in orders)
    asks = is_question(text) or bool(_WISH.search(fold(text)))

    def is_for_the_assistant(command: c.Command) -> bool:
        match command:
            case c.Start(flow=name) if name in flows.newest:
                button = flows.newest[name].request()[language]
                return of_another_order or text == button or (asks and name != case.flow.name)
            case c.Ask(question=question, term=term):
                return asks and bool(term or ports.knowledge.search(question, language))
            case c.Progress():
                return asks
        return isinstance(command, c.Human | c.Cancel | c.Forget)

    return not any(map(is_for_the_assistant, commands))
