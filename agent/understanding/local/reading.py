from dataclasses import dataclass, field, replace

from agent.understanding.answers import hesitates, yes_or_no
from agent.understanding.choices.descriptions import mentions
from agent.understanding.classifier import Classifier, Verdict
from agent.understanding.commands import (
    MAX_COMMANDS,
    Ask,
    Cancel,
    Command,
    Deny,
    Give,
    Hold,
    Progress,
    Smalltalk,
    Unclear,
    Understanding,
    Why,
)
from agent.understanding.local.actions import actions_in, actions_of, names_shop_business
from agent.understanding.local.advice import afterthought, said_to_an_adviser
from agent.understanding.local.digression import (
    is_answer_not_fact,
    is_digression,
    is_off_hand,
    is_reason,
    started,
    talks_round,
)
from agent.understanding.local.memory import memories
from agent.understanding.local.repair import case_doing, open_cases, repair
from agent.understanding.local.replies import (
    cannot_answer,
    confirmation,
    follow_up,
    is_a_value,
    is_label,
    values_for,
)
from agent.understanding.local.requests import bare_values, quick_reply, requests
from agent.understanding.local.smalltalk import courtesy
from agent.understanding.local.splitting import before_request, first_and_rest, says_nothing, without_negated
from agent.understanding.phrasing import fold, is_question, pattern, plain
from agent.understanding.situation import OpenCase, Situation
from agent.understanding.values import spot_order

_INSTEAD = pattern(r"^no\b|\binstead\b|\brather\b|^不[,了用]|还是")
_NOT_THAT = pattern(r"(?:dont|do not) \w+ (?:it|that|them|those)(?: one)?$")
_HOW_MUCH = pattern(r"how much(?: (?:will|do|would) i get(?: back)?| is (?:it|that))?|能?退?我?多少钱?")


@dataclass(frozen=True)
class LocalUnderstander:
    classifier: Classifier

    def understand(self, text: str, situation: Situation) -> Understanding:
        reading = Reading(self.classifier, situation)
        commands = reading.message(text.strip())[:MAX_COMMANDS]
        return Understanding(commands, min((v.confidence for v in reading.verdicts.values()), default=1.0))


@dataclass(frozen=True)
class Reading:
    """One message on its way through the rules, the surest first."""

    classifier: Classifier
    situation: Situation
    verdicts: dict[str, Verdict] = field(default_factory=dict)

    def message(self, text: str) -> list[Command]:
        case = self.situation.case
        if not plain(text):
            return [Unclear()]
        if case and case.asking and is_label(text, case):
            return [Give(name=case.asking, text=text)]
        if commands := quick_reply(text, self.situation):
            return commands
        if case and (gives := said_to_an_adviser(text, case)):
            return [*gives]
        remembered, rest = memories(text, self.situation.topics)
        if not remembered or (case and is_answer_not_fact(text, remembered, case)):
            return self._business(text)
        if says_nothing(rest) or courtesy(rest):
            return remembered
        return remembered + _in_full(_understood(self._business(rest)), rest, text)

    def _business(self, text: str) -> list[Command]:
        case = self.situation.case
        if case and is_reason(text, case, self.situation):
            return self._reply(text, case)
        if commands := self._stock_phrase(text) or self._repair_and_more(text):
            return commands
        rest, turned_down = without_negated(text)
        if turned_down:
            return self._instead(text, rest, turned_down)
        if case and not case.finished:
            return self._reply(text, case)
        gives = follow_up(text, case) if case else []
        if case and gives and not is_digression(text, case, self._requests):
            return [*gives]
        commands = self._requests(text)
        return (afterthought(text, case, commands) if case else []) or commands

    def _stock_phrase(self, text: str) -> list[Command]:
        case = self.situation.case
        answer = Deny() if case and cannot_answer(text, case) else confirmation(text, case)
        if case and isinstance(answer, Deny) and is_a_value(text, case):
            return [Give(name=str(case.asking), text=text)]
        expected = self.situation.offered or (case is not None and case.asking == "confirm")
        if answer and expected and not isinstance(answer, Hold):
            return [answer]
        if isinstance(answer, Hold) and names_shop_business(text) and not (case and case.asking):
            answer = None  # with no question open, "wrong address" is a request
        command = repair(text, self.situation) or courtesy(text) or answer
        return [command] if command else []

    def _repair_and_more(self, text: str) -> list[Command]:
        """As in "never mind, where is 1043?" and "why do you ask? It's ann@example.com"."""
        first, rest = first_and_rest(text)
        case = self.situation.case
        command = repair(first, self.situation) if rest and open_cases(self.situation) else None
        if isinstance(command, Why) and case:
            return [command, *values_for(rest, case)]
        if not isinstance(command, Cancel):
            return []
        afterwards = replace(self, situation=replace(self.situation, case=None, others=()))
        more = _understood(afterwards._business(rest))
        if case and started(more) == {case.flow.name}:
            return []  # "never mind that, refund 1043" puts the same request right
        return [command, *(other for other in more if not isinstance(other, Cancel | Give) or started(more))]

    def _instead(self, text: str, rest: str, turned_down: frozenset[str]) -> list[Command]:
        """After "I don't want a refund": drop one that is open, and see what else is asked for."""
        cases = open_cases(self.situation)
        case = case_doing(turned_down, cases)
        gives = [give for give in values_for(text, case) if give.name in case.options] if case else []
        if gives and not _NOT_THAT.search(plain(text)):
            return [*gives]  # "don't refund the mug, only the lamp"
        several = [options for options in case.options.values() if len(options) > 1] if case else []
        if any(mentions(rest, options) for options in several) and not actions_in(rest):
            return [Hold()]  # it is about some of the items, which is no reason to drop them all
        dropped: list[Command] = [Cancel(flow=case.flow.name)] if case else []
        wanted = [] if says_nothing(rest) else _understood(self._requests(rest))
        refused = {flow.name for flow in self.situation.flows if flow.acts and actions_of(flow) & turned_down}
        if not wanted or started(wanted) & refused:
            return dropped or [Unclear() if cases else Cancel()]
        return dropped + [Ask(question=text) if isinstance(c, Ask) else c for c in wanted]

    def _reply(self, text: str, case: OpenCase) -> list[Command]:
        gives = values_for(text, case)
        if gives and not is_digression(text, case, self._requests):
            return [*gives]
        commands = self._requests(text)
        if isinstance(commands[0], Ask) and talks_round(text, case):
            return [Deny()]
        if case.asking and is_off_hand(text, commands):
            commands = [Unclear()]
        if case.asking == "confirm":
            return _instead_of_confirming(text, commands, case)
        if case.asking and (others := _in_its_place(text, commands, case, self.situation)):
            return [Cancel(flow=case.flow.name), *others]
        answers = [give for give in values_for(before_request(text), case) if give.name == case.asking]
        return [*answers, *commands] if gives else commands

    def _requests(self, text: str) -> list[Command]:
        return bare_values(text, self.situation) or requests(text, self.situation, self._classify)

    def _classify(self, text: str) -> Verdict:
        if text not in self.verdicts:
            self.verdicts[text] = self.classifier.classify(text)
        return self.verdicts[text]


def _in_its_place(text: str, commands: list[Command], case: OpenCase, situation: Situation) -> list[Command]:
    """ "I'd rather exchange it instead" replaces the refund, and is about the same order."""
    flows = [flow for flow in situation.flows if flow.name in started(commands) and flow is not case.flow]
    if not (case.flow.acts and len(flows) == 1 and flows[0].acts and _INSTEAD.search(fold(text))):
        return []
    if is_question(text) or spot_order(text) or not actions_in(text) - actions_of(case.flow) - {"change"}:
        return []
    given = {command.name for command in commands if isinstance(command, Give)}
    known = {name: case.known.get(name) for name in ("order", "email") if flows[0].value(name)}
    kept = [
        Give(name=name, text=it) for name, it in known.items() if isinstance(it, str) and name not in given
    ]
    return [*commands, *kept]


def _instead_of_confirming(text: str, commands: list[Command], case: OpenCase) -> list[Command]:
    if started(commands) - {case.flow.name} and _INSTEAD.search(fold(text)) and not is_question(text):
        return [Deny(), *commands]
    if _HOW_MUCH.fullmatch(plain(text).rstrip("? ")):
        return [Progress()]  # the question, asked again, says how much
    if is_question(text) and started(commands) == {case.flow.name} and not spot_order(text):
        return [Ask(question=text)]  # "will I get the shipping back?" asks for no second refund
    aimless = not _understood(commands) or (isinstance(commands[0], Ask) and not is_question(text))
    if aimless and (hesitates(text) or yes_or_no(first_and_rest(text)[0].rstrip("?？"))):
        return [Hold()]
    return commands


def _understood(commands: list[Command]) -> list[Command]:
    if not started(commands) and any(isinstance(command, Unclear) for command in commands):
        return []
    return [command for command in commands if not isinstance(command, Unclear | Smalltalk)]


def _in_full(commands: list[Command], rest: str, text: str) -> list[Command]:
    """What was remembered may matter to the request too: "I like hiking, which shoes?"."""
    if not started(commands):
        return commands
    return [Give(name=c.name, text=text) if isinstance(c, Give) and c.text == rest else c for c in commands]
