"""Messages that ask for something new."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from agent.understanding.classifier import UNKNOWN, Verdict
from agent.understanding.commands import Ask, Command, Give, Human, Progress, Start, Unclear
from agent.understanding.local.actions import actions_in, actions_of
from agent.understanding.local.giving import given_with_request, holds_only, spotted, takes_any_words
from agent.understanding.local.repair import case_doing, open_cases
from agent.understanding.local.smalltalk import kind_of
from agent.understanding.local.splitting import core_of, gist, listed_orders, split
from agent.understanding.phrasing import pattern, plain
from agent.understanding.situation import Situation
from agent.understanding.values import spot_order

if TYPE_CHECKING:
    from agent.flows.flow import Flow

Classify = Callable[[str], Verdict]

MAX_GUESSES = 3

_HUMAN = pattern(
    r"(?:(?:talk|speak) to )?(?:an? )?(?:real |live )?(?:person|human|agent|operator)(?: please)?"
    r"|[转找]?人工(?:客服|服务)?"
)


_ABOUT_IT = pattern(
    r"\b(?:refund|return|cancel|exchange|swap|change|track|send|get|got|receive|received|where is|wheres)"
    r" (?:it|them|that(?: one| order)?|this (?:one|order))\b",
    r"\b(?:will|does|did|has|is) it (?:\w+ )?(?:arriv|com|get|ship|deliver)",
    r"^那?就?(?:帮我|给我)?(?:退|退款|退货|取消)掉?了?吧$|^那?(?:大概)?(?:什么时候|啥时候|几天|多久)能?[到发]|它|这单",
    r"\binstead$|^那?(?:怎么还[没不](?:到|发货?)|(?:还?能|可以)(?:改地址|取消|退)吗)",
)


def quick_reply(text: str, situation: Situation) -> list[Command]:
    words = plain(text)
    if _HUMAN.fullmatch(words):
        return [Human()]
    for flow in situation.flows:
        if words in map(plain, (flow.request.en, flow.request.zh, flow.title.en, flow.title.zh)):
            return [Start(flow=flow.name)]
    return []


def bare_values(text: str, situation: Situation) -> list[Command]:
    """An order number alone: keep it, and offer what is most often done with one."""
    if len(text) > 120 or not any(mark.isdigit() or mark in "@＠" for mark in text):
        return []
    for flow in situation.flows:
        gives = _exact_values(text, flow)
        if holds_only(gives, text):
            # With a case open, a Give would correct it.
            kept = [] if open_cases(situation) else gives
            return [*kept, Unclear(guesses=_likely(gives[0].name, situation))]
    return []


def requests(text: str, situation: Situation, classify: Classify) -> list[Command]:
    parts = split(text)
    if len(parts) > 1:
        verdicts = [classify(gist(part)) for part in parts]
        intents = {verdict.intent for verdict in verdicts}
        orders = set(map(spot_order, parts)) - {None}
        if len(orders) > 1 or (len(intents) > 1 and not intents & {UNKNOWN, "smalltalk"}):
            return _several(parts, verdicts, text, situation)
    verdict = classify(gist(text))
    if verdict.intent == UNKNOWN and (core := core_of(text)) and classify(core).intent != UNKNOWN:
        verdict = classify(core)
    return _request(text, _by_its_verb(text, verdict, situation), situation)


def _by_its_verb(text: str, verdict: Verdict, situation: Situation) -> Verdict:
    """ "Return it, the colour is off" resembles an exchange, but says in so many words what it wants."""
    named, flow = actions_in(text), flow_named(verdict.intent, situation)
    if not named or not flow or not flow.acts or named & actions_of(flow):
        return verdict
    for guess in filter(None, (flow_named(name, situation) for name in verdict.guesses)):
        if guess.acts and named <= actions_of(guess):
            return replace(verdict, intent=guess.name)
    return verdict


def flow_named(name: str, situation: Situation) -> "Flow | None":
    return next((flow for flow in situation.flows if flow.name == name), None)


def _several(parts: list[str], verdicts: list[Verdict], text: str, situation: Situation) -> list[Command]:
    commands: list[Command] = []
    for number, (part, verdict) in enumerate(zip(parts, verdicts, strict=True)):
        own = _request(part, verdict, situation)
        commands += own
        if isinstance(own[0], Start) and (flow := flow_named(verdict.intent, situation)):
            # An email serves every request, and an order number the next: "where is 1042? Cancel it".
            shared = [give for give in spotted(text, flow) if give.name == "email"]
            shared += [give for give in spotted(parts[max(number - 1, 0)], flow) if give.name == "order"]
            given = {command.name for command in own if isinstance(command, Give)}
            commands += [give for give in shared if give.name not in given]
    return commands


def _request(text: str, verdict: Verdict, situation: Situation) -> list[Command]:
    if flow := flow_named(verdict.intent, situation):
        if _asks_after_a_case(text, flow, situation):
            return [Progress()]
        return [*_start(text, flow), *_order_meant(text, flow, situation)]
    if verdict.intent == UNKNOWN:
        offered = {"human", "knowledge", *(flow.name for flow in situation.flows)}
        guesses = [guess for guess in verdict.guesses if guess in offered][:MAX_GUESSES]
        return [*_worth_keeping(text, guesses, situation), Unclear(guesses=guesses)]
    if verdict.intent == "human":
        return [Human()]
    return [kind_of(text) if verdict.intent == "smalltalk" else Ask(question=text.strip())]


def _worth_keeping(text: str, guesses: list[str], situation: Situation) -> list[Give]:
    """Whichever guess the customer takes up, they need not repeat their order number."""
    flow = next(filter(None, (flow_named(guess, situation) for guess in guesses)), None)
    return _exact_values(text, flow) if flow and situation.case is None else []


def _exact_values(text: str, flow: "Flow") -> list[Give]:
    exact = {value.name for value in flow.values if not takes_any_words(value)}
    return [give for give in spotted(text, flow) if give.name in exact]


def _start(text: str, flow: "Flow") -> list[Command]:
    gives = given_with_request(text, flow)
    orders = listed_orders(text) if flow.value("order") else []
    if not orders:
        return [Start(flow=flow.name), *gives]
    others = [give for give in gives if give.name != "order"]
    commands: list[Command] = []
    for order in orders:
        commands += [Start(flow=flow.name), Give(name="order", text=order), *others]
    return commands


def _order_meant(text: str, flow: "Flow", situation: Situation) -> list[Give]:
    """The "it" of "then cancel it" is the order that was just spoken of."""
    order = situation.case.known.get("order") if situation.case else None
    meant = flow.value("order") and _ABOUT_IT.search(plain(text)) and not spot_order(text)
    return [Give(name="order", text=order)] if meant and isinstance(order, str) else []


def _asks_after_a_case(text: str, flow: "Flow", situation: Situation) -> bool:
    """A question about a refund, say, while that refund waits for an operator."""
    waiting = [case for case in open_cases(situation) if case.asking is None]
    case = None if flow.acts else case_doing(actions_of(flow), waiting)
    return case is not None and spot_order(text) in (None, case.known.get("order"))


def _likely(name: str, situation: Situation) -> list[str]:
    by_action: dict[frozenset[str], Flow] = {}
    for flow in situation.flows:
        if flow.value(name):
            by_action.setdefault(actions_of(flow), flow)
    return [flow.name for flow in sorted(by_action.values(), key=lambda flow: flow.acts)][:MAX_GUESSES]
