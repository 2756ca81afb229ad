"""A wish, read from words such as "a bigger one in steel, black if possible, otherwise white"."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import takewhile

from agent.flows.orders.wishes.traits import Traits, Words
from agent.flows.orders.wishes.words import ADJECTIVES, amount, words_in

_BETWEEN = set(words_in("the a an of in to be is should want need it one with any have has for please 的"))
_FALLS_BACK = {"if", "then", "or", "over"}
_DEGREE = {"more": 1, "less": -1, "most": 1, "least": -1, "too": -1}
_AFRESH = set(words_in("same identical replacement new again 新"))


@dataclass
class Demand:
    """The values of one attribute that would do."""

    name: str
    values: set[str]
    turn: int = 0  # how many fall-backs came before it
    wanted: bool = True
    soft: bool = False  # a preference, which gives way if nothing in stock meets it
    towards: int = 0  # of "bigger" and "smaller", of which the nearest is meant


@dataclass
class Wish:
    demands: list[Demand] = field(default_factory=list)
    extremes: dict[str, int] = field(default_factory=dict)  # by attribute, or "price": 1 for the most
    price: int = 0  # 1 for dearer and -1 for cheaper
    cap: float | None = None  # the most that it may cost
    afresh: bool = False  # first of all, the same again
    is_lenient: bool = False  # the rest need not stay as it is

    @property
    def is_for_a_change(self) -> bool:
        return bool(self.demands or self.extremes or self.price or self.cap)

    def unmet(self, attributes: Mapping[str, str]) -> int:
        """How many of the attributes that it insists on are otherwise here."""
        firm = [demand for demand in self.demands if demand.wanted and not demand.soft]
        return len({d.name for d in firm} - {d.name for d in firm if attributes.get(d.name) in d.values})

    def __bool__(self) -> bool:
        return self.is_for_a_change or self.afresh


def read_wish(text: str, traits: Traits, had: Mapping[str, str], *, asked: bool) -> Wish:
    """`had` is what they have now. Unless they were `asked`, to describe that is no wish."""
    words, wish, turn = words_in(text, traits.dimensions), Wish(), 0
    wish.cap = next((amount(word) for word in words if word.startswith("§cap")), None)
    for clause in _clauses(words):
        turn += clause[0] in _FALLS_BACK
        if "indiffer" in clause:
            wish.is_lenient = True
            continue
        for demand in _Clause(clause, traits, had, wish, asked).demands():
            demand.turn, demand.soft = turn, "prefer" in clause or "possibl" in clause
            demand.wanted |= clause[0] == "if"  # "if there is no red" asks for red first
            wish.demands.append(demand)

    def is_had(demand: Demand) -> bool:
        return demand.wanted and demand.values == {had.get(demand.name)}

    changes = [demand for demand in wish.demands if not is_had(demand)]
    # In "M is too small, L please", the size that they have is not the one they want.
    changed = {(demand.name, demand.turn) for demand in changes if demand.wanted}
    wish.demands = [d for d in wish.demands if not (is_had(d) and (d.name, d.turn) in changed)]
    first = list(takewhile(lambda word: word not in _FALLS_BACK, words))
    if not (wish.extremes or wish.price or wish.cap or any(demand.turn == 0 for demand in changes)):
        wish.afresh = bool(_AFRESH & set(first) or (asked and wish.demands and not changes))
        wish.demands = [demand for demand in wish.demands if changes and (demand.turn or not wish.afresh)]
    return wish


def _clauses(words: Words) -> Iterator[Words]:
    start = 0
    for at, word in enumerate((*words, ",")):
        is_over = word == "over" and words[at + 1 : at + 2] == ("ear",)
        if word in (",", "but") or (word in _FALLS_BACK and not is_over):
            if at > start:
                yield words[start:at]
            start = at + (word not in _FALLS_BACK)


class _Clause:
    """The words between two commas. Each serves one purpose, and is then spent."""

    def __init__(self, words: Words, traits: Traits, had: Mapping[str, str], wish: Wish, asked: bool) -> None:
        self.words, self.traits, self.had, self.wish, self.asked = words, traits, had, wish, asked
        self.spent: set[int] = set()

    def demands(self) -> list[Demand]:
        found = [*self._degrees(), *self._values()]
        return [*found, *self._bare_names({demand.name for demand in found} | set(self.wish.extremes))]

    def _degrees(self) -> Iterator[Demand]:
        """ "Bigger", "the most zoom", "500 fewer pieces"."""
        for at, word in enumerate(self.words):
            adjective = next((w[1:] for w in self.words[at + 1 : at + 2] if w[0] == "^"), "")
            if word not in _DEGREE or (word == "too" and not (adjective and self.asked)):
                continue
            sign, about = ADJECTIVES.get(adjective, (1, ""))
            sign *= _DEGREE[word]
            if not (
                name := "price" if about == "price" else self._ordered(at, at + 1 + bool(adjective), about)
            ):
                continue
            if word in ("most", "least"):
                self.wish.extremes[name] = sign
            elif name == "price":
                self.wish.price = sign
            elif (now := self.traits.ranks[name].get(self.had.get(name, ""))) is not None:
                yield self._beyond(name, now, sign, at)

    def _ordered(self, start: int, end: int, about: str) -> str | None:
        ordered = [name for name, ranks in self.traits.ranks.items() if ranks]
        likely = [name for word in words_in(about) for name in self.traits.named([word])]
        only = ordered if len(ordered) == 1 and about.startswith("size") else []
        return next((name for name in [*self._beside(start, end), *likely, *only] if name in ordered), None)

    def _beyond(self, name: str, now: float, sign: int, at: int) -> Demand:
        ranks = self.traits.ranks[name]
        beyond = sorted((v for v in ranks if (ranks[v] - now) * sign > 0), key=lambda v: ranks[v] * sign)
        place = at - 1 - (self.words[at - 1] in self.traits.names[name])
        if place >= 0 and (step := amount(self.words[place])):
            exact = {value for value in beyond if ranks[value] == now + sign * step}
            if stepped := exact or set(beyond[int(step) - 1 : int(step)]):
                self.spent.add(place)
                return Demand(name, stepped)
        return Demand(name, set(beyond), towards=sign)

    def _values(self) -> Iterator[Demand]:
        at, unsure = 0, []
        while at < len(self.words):
            facts, end = self.traits.value_at(self.words, at)
            word, beside = self.words[at], self._beside(at, end)
            names = list(dict(facts)) or self.traits.kind_of(word)
            if not names and word[0].isdigit() and len(word) < 5:  # "size 13", where there is none
                names = [name for name in beside if self.traits.ranks[name]]
            if names and at not in self.spent and self.words[at - 1 : at] != ("too",):
                self.spent |= set(range(at, end))
                named = [name for name in beside if name in names]
                unsure.append([self._demand(name, facts, at, end) for name in named or names])
            at = end
        # "Medium" could be the size or the ventilation: it is whichever nothing else speaks of.
        taken = {demand.name for demand in self.wish.demands} | {c[0].name for c in unsure if len(c) == 1}
        for could_be in unsure:
            likeliest = min(
                could_be,
                key=lambda d: (d.name in taken, self.traits.names[d.name] not in (("color",), ("size",))),
            )
            taken.add(likeliest.name)
            yield likeliest

    def _demand(self, name: str, facts: list[tuple[str, str]], at: int, end: int) -> Demand:
        values, ranks = {value for of, value in facts if of == name}, self.traits.ranks[name]
        before, after = self._before(at), set(self.words[end : end + 2])
        sign = int(before == "atleast" or "orabov" in after) - int("orbelow" in after)
        bound = next((ranks[value] for value in values if value in ranks), amount(self.words[at]))
        if sign and bound is not None:
            values = {value for value in ranks if (ranks[value] - bound) * sign >= 0}
        return Demand(name, values, wanted=before not in ("not", "than", "from"))

    def _bare_names(self, settled: set[str]) -> Iterator[Demand]:
        """ "The same size", "another colour", "waterproof", "no backlight"."""
        free = [(at, word) for at, word in enumerate(self.words) if at not in self.spent]
        for at, word in free:
            for name in self.traits.named([word])[:1] if word not in ("type", "of") else []:
                if name in settled:
                    continue
                settled.add(name)
                before, lacking, now = self._before(at), self.traits.lacking(name), {self.had.get(name, "")}
                if before == "differ":
                    yield Demand(name, now, wanted=False)
                elif lacking and before == "not":
                    yield Demand(name, lacking)
                elif {"same", "keep"} & set(self.words):
                    yield Demand(name, now)
                elif lacking:
                    yield Demand(name, set(self.traits.values[name]) - lacking)

    def _before(self, at: int) -> str:
        return next((word for word in reversed(self.words[:at]) if word not in _BETWEEN), "")

    def _beside(self, start: int, end: int) -> list[str]:
        """The attributes that are named right after or before these words."""
        sides = (self.words[end:], self.words[:start][::-1])
        runs = [
            list(takewhile(self.traits.name_words.__contains__, (w for w in side if w not in _BETWEEN)))
            for side in sides
        ]
        return [name for run in runs for name in self.traits.named(run)]
