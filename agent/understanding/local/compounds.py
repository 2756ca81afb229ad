"""The reading in which one message says several things: "cancel 1042, and where is 1043?"."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from agent.understanding.commands import Cancel, Command, Give, Start
from agent.understanding.local.candidate import REQUESTS, Candidate
from agent.understanding.local.cues import cues_in
from agent.understanding.local.spans import Span
from agent.understanding.patterns import fold, pattern
from agent.understanding.situation import Situation
from agent.understanding.values import spot_orders

Rank = Callable[[Span], Sequence[tuple[Candidate, float]]]

LIKELY = 0.35
_NEXT_IN_A_LIST = pattern(r"\W*and (?:the|my) ")  # whose question mark is the whole sentence's
# What a clause can mean by itself. With any other reading it only adds to its neighbour.
STANDS_ALONE = {*REQUESTS, "restate", "ask", "terms", "drop", "why", "other", "answer", "correct"}


@dataclass
class Group:
    """A clause that asks for something, with the clauses around it that do not."""

    text: str
    head: Span
    reading: Candidate
    chance: float
    given: tuple[str, ...]  # the values of its flow. Two flows with the same can take each other's requests

    @property
    def kind(self) -> str:
        return self.reading.kind.split()[0]

    @property
    def is_anchored(self) -> bool:
        """It shows itself to be a request or an answer, and not just a part of the story."""
        cues, names_the_action = self.head.cues, bool(self.head.actions)
        if self.kind in ("advice", "ask", "terms"):
            asks = bool(cues & {"question", "another"}) and not (names_the_action and self.kind == "advice")
            asks &= not (self.kind == "advice" and _NEXT_IN_A_LIST.match(fold(self.head.text)))
            return asks and self.head.chance(self.reading.labels) > 0.5
        is_hinted = cues & {"another", "and", "question"} and self.head.chance(self.reading.labels) > LIKELY
        is_marked = names_the_action or self.head.values or is_hinted
        return self.chance > LIKELY and (self.kind not in REQUESTS or bool(is_marked) or self.chance > 0.9)

    def goes_on_in(self, other: "Group") -> bool:
        """The next clause adds to this one, as "… and the lamp for a brighter one" does."""
        speaks_to_the_case = {self.kind, other.kind} <= {"answer", "correct", "other", "restate"}
        is_alike = self.kind == other.kind and self.given == other.given
        # A complaint and its remedy are one request. The new terms will say how much.
        both_act = {self.kind, other.kind} <= {"action", "replace", "restate", "answer", "correct"}
        is_apart = other.head.cues & {"another", "and"} or (self.head.actions and other.head.actions)
        asks_how_much = other.reading.labels == ("amount",) and self.kind != "ask"
        is_one = speaks_to_the_case or is_alike or (both_act and not is_apart) or asks_how_much
        return is_one and not self.differs_from(other)

    def differs_from(self, other: "Group") -> bool:
        own, theirs = spot_orders(self.text), spot_orders(other.text)
        return bool(own and theirs) and not {*own} & {*theirs} and other.kind in {*REQUESTS, "restate"}


def in_parts(span: Span, situation: Situation, rank: Rank) -> list[Candidate]:
    groups = _groups(span, situation, rank)
    if len(groups) < 2:
        return []
    commands: list[Command] = []
    for group in groups:
        again = (one for one, _ in rank(Span(group.text, span.classify, gist=group.head.text)))
        same = (one for one in again if (one.kind, one.about) == (group.reading.kind, group.reading.about))
        commands += _after(commands, list(next(same, group.reading).commands), situation)
    if situation.case is None or situation.case.finished:
        commands = [command for command in commands if command != Cancel()]  # "I don't want a refund, …"
    pairs = list(pairwise(groups))
    evidence = {
        "least sure": min(group.chance for group in groups),
        "other subject": any(first.differs_from(second) for first, second in pairs),
        "other actions": all(
            first.head.actions and second.head.actions - first.head.actions for first, second in pairs
        ),
        "then money": any(
            second.head.actions == {"refund"} and not spot_orders(second.text) for _, second in pairs
        ),
        "joined": all(cues_in(second.text) & {"and", "another"} for _, second in pairs),
        **{f"{first.kind} then {second.kind}": True for first, second in pairs},
    }
    about = " + ".join(f"{group.reading.kind}/{group.reading.about}" for group in groups)
    return [Candidate("several", commands, evidence=evidence, about=about)]


def _groups(span: Span, situation: Situation, rank: Rank) -> list[Group]:
    groups: list[Group] = []
    lead = ""
    for part in span.parts:
        reading, chance = rank(replace(part, gist=part.text))[0]
        flow = next((flow for flow in situation.flows if flow.name == reading.about), None)
        values = (*(value.name for value in flow.values), flow.name * (not flow.acts)) if flow else ()
        group = Group(lead + part.text, part, reading, chance, values)
        stands = group.kind in STANDS_ALONE and group.is_anchored
        if stands and not (groups and groups[-1].goes_on_in(group)):
            groups.append(group)
            lead = ""
        elif groups and not lead and ("and" not in part.cues or group.kind in STANDS_ALONE):
            groups[-1].text += part.text
        else:
            lead = group.text
    if groups:
        groups[-1].text += lead
    return groups


def _after(earlier: list[Command], commands: list[Command], situation: Situation) -> list[Command]:
    """A later request is about what the one before it named, unless it names something else."""
    start = next((command for command in commands if isinstance(command, Start)), None)
    if start is None or not any(not isinstance(command, Cancel) for command in earlier):
        return [command for command in commands if command not in earlier]
    flow = next(flow for flow in situation.flows if flow.name == start.flow)
    given = {command.name for command in commands if isinstance(command, Give)}
    wanted = {v.name for v in flow.values[: 0 if start.another and "other" in start.words else 1] if v.spot}
    named = [command for command in earlier if isinstance(command, Give) and command.name in wanted - given]
    # It comes beside what was said first, so it replaces nothing.
    rest = [command for command in commands if not isinstance(command, Cancel) or not start.another]
    return [*rest, *named[-1:]]
