"""A generated customer: at each turn, a random thing that one might say there, and what it means.

A meaning is a list of acceptable readings, each written as `reading_of` writes commands.
"""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from agent.cases import Case
from agent.ports.shop import Order, Product
from agent.turn import Turn
from agent.understanding.commands import Ask, Command, Give, Human, Start
from agent.wording import Language
from bench.dialogues.phrases import called, with_slips
from bench.dialogues.shops import EMAIL

ABOUT_ORDERS = ["refund", "cancel_order", "exchange", "change_order", "change_address", "order_problem"]
FLOWS = [*ABOUT_ORDERS, "order_status", "refund_status", "shopping", "credit"]
KIN = {"exchange": "change_order", "change_order": "exchange"}  # either passes the request to the other
TERMS = ["amount", "method", "timing", "sending_back"]
COURTESIES = ["greeting", "thanks", "goodbye", "about_me", "smalltalk"]
ANSWERS = {
    "items": ["items", "items", "items", "two items", "all but one", "any items"],
    "remedy": ["wants refund", "wants replacement", "wants to wait", "wants the team"],
    **{
        name: [name] for name in ("variant", "address", "problem", "need", "order", "email", "code", "reason")
    },
}
NOT_A_YES = ["hold", "terms", "back", "ask", "deny", "unclear"]
ADDRESSES = {"en": "27 Birch Avenue, Portland, OR 97205", "zh": "成都市武侯区科华北路62号3栋702"}


@dataclass(frozen=True)
class Said:
    text: str
    meanings: Sequence[str]

    def is_meant_by(self, commands: Sequence[Command]) -> bool:
        return bool({*reading_of(commands)} & {*self.meanings})


Move = tuple[float, Callable[[], Said]]  # how often, and how it is put


def reading_of(commands: Sequence[Command]) -> list[str]:
    """As "give:order cancel refund". There is one for each value given to the open case."""
    words, given = [], []
    for command in commands:
        match command:
            case Give(name=name) if not any(word in FLOWS for word in words):
                words += ["give"] * ("give" not in words)
                given.append(name)
            case Start(flow=flow):
                words.append(flow)
            case Ask(term=term, follows=follows):
                words.append("terms" if term else "ask_on" if follows else "ask")
            case Human(why=why):
                words.append("human" if why == "asked" else why)
            case _ if not isinstance(command, Give):
                words.append(command.do)
    if "unclear" in words:
        return ["unclear"]
    return [" ".join(words).replace("give", f"give:{name}") for name in given or [""]]


def kin(flow: str) -> list[str]:
    return [flow, KIN.get(flow, flow), *["give:need"] * (flow == "shopping")]


@dataclass
class Customer:
    language: Language
    orders: list[Order]
    products: list[Product]
    examples: Mapping[str, Sequence[str]]  # by label; for training, those that the classifier has not seen
    phrases: Mapping[str, Sequence[str]]  # by move
    chance: random.Random = field(default_factory=random.Random)
    cases: dict[str, Case] = field(default_factory=dict)
    turn: Turn | None = None
    code: str = "000000"

    def hears(self, turn: Turn) -> None:
        self.turn = turn
        self.cases |= {report.case.id: report.case for report in turn.cases}
        shown = [message["card"]["code"] for message in turn.messages if "code" in message.get("card", {})]
        self.code = shown[-1] if shown else self.code

    def speaks(self, seed: str, *, helpfully: bool = False) -> Said:
        """With `helpfully`, mostly what moves the dialogue on, so that its later steps are reached."""
        self.chance.seed(seed)
        question = self.turn.messages[-1].get("question", {}) if self.turn and self.turn.messages else {}
        case = self.cases.get(question.get("case"))
        moves = self._to_a_question(case) if case else self._unasked()
        weights = [weight ** (3 if helpfully else 1) for weight, _ in moves]
        said = self.chance.choices(moves, weights)[0][1]()
        return Said(with_slips(said.text, self.chance), said.meanings)

    def _unasked(self) -> list[Move]:
        last = next(reversed(self.cases.values()), None)
        moves: list[Move] = [
            (14, self._request),
            (22 if not last else 4, self._request_with_its_order),
            (6, self._two_requests),
            (1.5, self._not_that_but_this),
            (1.5 * (not last), lambda: self._says("about my purchase", "order_problem", "help")),
            (1, lambda: self._says("order", "unclear", "order_status") if not last else self._request()),
            (5, lambda: self._example("unknown", "unclear")),
            (2, lambda: self._example("trouble", "help")),
            (3, lambda: self._example(self._one_of(COURTESIES), "smalltalk")),
            (5 * bool(last), lambda: self._says("closing", "smalltalk")),
            (0.5, lambda: self._example("drop", "cancel")),
            *self._anywhere(),
        ]
        if self.turn and self.turn.messages and self.turn.messages[-1].get("sources"):
            moves.append((25, lambda: self._example(self._one_of(["follow_on"] * 4 + TERMS), "ask_on")))
        elif last and last.flow.name == "shopping":
            advice = kin("shopping")
            moves.append((14, lambda: self._example(self._one_of(["about_it"] * 6 + ["amount"]), *advice)))
            moves.append((12, lambda: self._says(self._one_of(["about the product", "need"]), *advice)))
        elif last and last.flow.acts:
            again = kin(last.flow.name)
            moves += [
                (8, lambda: self._terms(*["progress"] * last.is_open)),
                (3, lambda: self._says("total", "terms")),
                (4, lambda: self._says("is it settled", "progress")),
                (6 if last.is_open else 1, lambda: self._example("progress", "progress")),
                (3 * last.is_open, lambda: self._example("drop", "cancel")),
                (3, lambda: self._says("other order", "give:order")),
                (6, lambda: self._says("again", *again, *["give:order"] * (not last.is_open))),
            ]
        elif last:
            moves.append((3, lambda: self._says("and another order", "give:order", last.flow.name)))
        if last and last.state.get("found"):
            moves += [(16, self._request_in_focus), (6, self._next_request)]
        return moves

    def _to_a_question(self, case: Case) -> list[Move]:
        name, flow, state = str(case.asking), case.flow.name, case.state
        has = {value.name for value in case.flow.values if state.get(value.name)} - {name}
        lacking = f"give:{name}" if name in ("reason", "need") else "hold" if name == "confirm" else "deny"
        moves: list[Move] = [
            (3, lambda: self._example("drop", "cancel", "deny" if name == "confirm" else "cancel")),
            (1, lambda: self._example("back", "back")),
            (1.5, lambda: self._example("why", "why")),
            (1.5, lambda: self._example("hold", "hold")),
            (1, lambda: self._example("trouble", "help")),
            (0.7 * (name != "confirm"), lambda: self._example("thanks", "smalltalk")),
            (1.5 * (name not in ("reason", "problem", "need")), lambda: self._example("unknown", "unclear")),
            ((3 if name == "order" else 1) * (name != "confirm"), lambda: self._example("lack", lacking)),
            (5 * (name == "order"), lambda: self._says("no number", "deny", "give:order")),
            ((8 if name == "confirm" else 2) * case.flow.acts, self._terms),
            (4, lambda: self._digression(case)),
            (2.5 * (flow in ABOUT_ORDERS and name != "remedy"), lambda: self._instead(case)),
            (
                (3 if name == "confirm" else 1.5) * ("order" in has),
                lambda: self._says("other order", "give:order"),
            ),
            (
                1.5 * ("order" in has and case.flow.acts),
                lambda: self._says("and that order too", *kin(flow)),
            ),
            (0.7 * ("email" in has), lambda: self._says("wrong value", "back")),
            (4 * ("chosen" in state), lambda: self._says("stock question", "shopping", "give:variant")),
            (2 * (name in ("order", "email")), lambda: self._request(flow)),
            (4 * ("situation" in state), self._only_a_return),
            *self._anywhere(),
        ]
        if name == "confirm":
            return [*moves, *self._to_the_terms(case, has)]
        return [
            *moves,
            (6 * ("items" in has and name != "problem"), self._other_items),
            (1.5, lambda: self._joined(self._example("why", "why"), self._answer(case))),
            (1, lambda: self._joined(self._example("drop", "cancel"), self._about_another("order_status"))),
            (2 * (name == "order"), lambda: self._says("email", "give:email")),
            (2, lambda: self._joined(self._answer(case), self._about_another("order_status"))),
            (34, lambda: self._answer(case)),
        ]

    def _to_the_terms(self, case: Case, has: set[str]) -> list[Move]:
        def and_then() -> Said:
            more = self._about_another(self._one_of([*ABOUT_ORDERS, "order_status"]))
            return self._joined(
                self._says("yes", "confirm"), self._says("beside", *more.meanings, request=more.text)
            )

        return [
            (22, lambda: self._says("yes", "confirm")),
            (6, lambda: self._says("yes and ask", "confirm terms", "confirm ask")),
            (3, and_then),
            (2 * ("items" in has), lambda: self._says("wrong item", "back")),
            (2 * ("chosen" in case.state), lambda: self._says("wrong variant", "back")),
            (3 * ("address" in has), lambda: self._says("wrong address", "back")),
            (
                2,
                lambda: self._says(
                    "yes and elsewhere", "confirm refund", "confirm exchange", "confirm change_order"
                ),
            ),
            (14, lambda: self._says("not yet", *NOT_A_YES)),
            (6, lambda: self._says("no", "cancel", "deny")),
            (14 * ("items" in has), self._other_items),
            (
                10 * ("chosen" in case.state),
                lambda: self._says("other variant", "give:variant", *kin(case.flow.name)),
            ),
            (7 * ("address" in has), lambda: self._says("address", "give:address")),
            (2 * (case.flow.name == "refund"), lambda: self._says("other reason", "give:reason")),
            (6 * ("remedy" in has), lambda: self._other_remedy(case)),
        ]

    def _anywhere(self) -> list[Move]:
        return [
            (3, lambda: self._dressed(self._example("knowledge", "ask", "terms"))),
            (1.5, lambda: self._says("service", "ask", "terms")),
            (1.5, lambda: self._dressed(self._example("human", "human"))),
            (0.7, lambda: self._dressed(self._example("danger", "danger"))),
            (0.7, lambda: self._dressed(self._example("dispute", "dispute"))),
            (0.3, lambda: self._joined(self._request(), self._example("dispute", ""), "dispute")),
        ]

    def _answer(self, case: Case) -> Said:
        name = str(case.asking)
        meaning = f"give:{name}"
        if name in ("reason", "problem") and self.chance.random() < 0.35:
            return self._example(
                self._one_of(["reason"] * 2 * (name == "reason") + ["order_problem"]), meaning
            )
        if name == "order" and case.flow.acts and self.chance.random() < 0.15:
            return self._says("two orders", f"{meaning} {case.flow.name}")
        if name == "order" and case.state.get("own_orders"):
            return self._says("listed order", meaning)
        several = [line for line in self.order["lines"] if line["quantity"] == 3]
        if name == "items" and several and self.chance.random() < 0.3:
            return self._says("one unit", meaning, item=self._called(several[0]))
        return self._says(self._one_of(ANSWERS.get(name, ["figure"])), meaning)

    def _other_items(self) -> Said:
        chosen, others = self._lines()
        three = [line for line in chosen if line["quantity"] == 3]
        ways = [("swap items", others, chosen)] * 2 + [("drop item", chosen[1:], chosen)] * 4
        ways += [("keep it", chosen[1:], chosen)] * 3
        ways += [("add item", chosen, others), ("fewer units", three, three), ("fewer units", three, three)]
        move, meant, other = self._one_of([way for way in ways if way[1] and way[2]] or [("", [], [])])
        if not move:
            return self._terms()
        named = self._called(other[0])
        return self._says(move, "give:items", item=self._called(meant[0]), item2=named, kept=named)

    def _other_remedy(self, case: Case) -> Said:
        other = "replacement" if case.state["remedy"] == "refund" else "refund"
        return self._says(f"wants {other}", "give:remedy")

    def _only_a_return(self) -> Said:
        return self._says("only a return", "give:problem")

    def _request(self, flow: str = "") -> Said:
        flow = flow or self._one_of([*FLOWS, "order_problem", "shopping", "refund"])
        if flow in self.phrases and self.chance.random() < 0.4:
            return self._dressed(self._says(flow, *kin(flow)))
        said = self._example(flow, *kin(flow))
        if flow not in ("shopping", "credit") and self.chance.random() < 0.3:
            said = self._with_its_order(said)
        return self._dressed(said)

    def _request_with_its_order(self) -> Said:
        """One that suits the order's state, so that the dialogue gets somewhere."""
        pending = ["cancel_order", "change_order", "change_order", "change_address"]
        delivered = ["refund", "refund", "refund", "exchange", "exchange", "order_problem"]
        flow = self._one_of(
            {"pending": pending, "delivered": delivered}.get(self.order["status"], ["order_problem"])
        )
        return self._with_its_order(
            self._says(flow, *kin(flow)) if self.chance.random() < 0.5 else self._example(flow, *kin(flow))
        )

    def _with_its_order(self, said: Said) -> Said:
        is_named = self.order["id"] in said.text
        return said if is_named else self._says("with the order", *said.meanings, request=said.text)

    def _request_in_focus(self) -> Said:
        flow = self._one_of([*ABOUT_ORDERS, "order_status"])
        return self._dressed(self._says(flow, *kin(flow)))

    def _next_request(self) -> Said:
        flow, line = self._one_of([*ABOUT_ORDERS, "order_status"]), self._one_of(self.other["lines"])
        said = self._says(flow, *kin(flow), item=self._called(line), order=self.other["id"])
        return self._says("next", *said.meanings, request=said.text)

    def _about_another(self, flow: str) -> Said:
        texts = [text for text in self.phrases[flow] if "{order}" in text]
        texts = texts or [f"{{order}}: {text}" for text in self.phrases[flow]]
        return Said(self._filled(self._one_of(texts), order=self.other["id"]), kin(flow))

    def _two_requests(self) -> Said:
        first = self._one_of([*ABOUT_ORDERS, "order_status"])
        other = self._one_of([flow for flow in ("change_address", "shopping", "credit") if flow != first])
        seconds = [
            self._about_another(self._one_of([*ABOUT_ORDERS, "order_status"])),
            self._example(other, other),
            self._example("knowledge", "ask"),
        ]
        said = (
            self._example(first, *kin(first))
            if self.chance.random() < 0.5
            else self._says(first, *kin(first))
        )
        return self._joined(self._with_its_order(said), self._one_of(seconds))

    def _not_that_but_this(self) -> Said:
        said = self._example(flow := self._one_of(["order_status", "exchange", "change_address"]), flow)
        return self._says("not that", *kin(flow), request=said.text)

    def _digression(self, case: Case) -> Said:
        flow = self._one_of(
            [one for one in (*ABOUT_ORDERS, "order_status", "shopping") if one != case.flow.name]
        )
        if flow == "shopping":
            return self._says(flow, flow)
        said = (
            self._about_another(flow)
            if case.state.get("order")
            else self._example("order_status", "order_status")
        )
        return self._says("beside", *said.meanings, request=said.text) if self.chance.random() < 0.7 else said

    def _instead(self, case: Case) -> Said:
        flow = self._one_of(
            [one for one in ("refund", "cancel_order", "exchange") if one not in kin(case.flow.name)]
        )
        return self._says("instead", f"cancel {flow}", request=self._example(flow).text)

    def _terms(self, *also: str) -> Said:
        if self.chance.random() < 0.6:
            return self._says("terms", "terms", *also)
        return self._example(self._one_of(TERMS), "terms", *also)

    def _joined(self, first: Said, second: Said, meaning: str = "") -> Said:
        both = [meaning] if meaning else [f"{a} {b}" for a in first.meanings for b in second.meanings]
        return self._says("and", *both, first=first.text.rstrip(".。"), second=second.text)

    def _dressed(self, said: Said) -> Said:
        for move in ("before", "after"):
            if self.chance.random() < 0.15:
                said = self._says(move, *said.meanings, request=said.text.rstrip(".。"))
        return said

    def _example(self, label: str, *meanings: str) -> Said:
        texts = [text for text in self.examples[label] if text.isascii() == (self.language == "en")]
        text = self._one_of(texts or self.examples[label])
        return Said(text.replace("1042", self.order["id"]).replace("me@mail.com", EMAIL), meanings)

    def _says(self, move: str, *meanings: str, **parts: str) -> Said:
        return Said(self._filled(self._one_of(self.phrases[move]), **parts), meanings)

    def _one_of(self, things: Sequence[Any]) -> Any:
        return self.chance.choice(things)

    @property
    def order(self) -> Order:
        """The one that the dialogue has come to, or else the first."""
        named = [case.state.get("order") for case in reversed(self.cases.values())]
        return next((order for one in named for order in self.orders if order["id"] == one), self.orders[0])

    @property
    def other(self) -> Order:
        return next(order for order in reversed(self.orders) if order is not self.order)

    def _lines(self) -> tuple[list[Any], list[Any]]:
        """The order's lines that the latest case has chosen, and the others."""
        last = next(reversed(self.cases.values()), None)
        ids = [units["id"] for units in last.state.get("items") or []] if last and last.is_open else []
        lines = self.chance.sample(self.order["lines"], len(self.order["lines"]))
        return [line for line in lines if line["id"] in ids], [
            line for line in lines if line["id"] not in ids
        ]

    def _filled(self, template: str, **parts: str) -> str:
        chosen, others = self._lines()
        line, *rest = [*chosen, *others, *self.other["lines"]]
        product = self._one_of(self.products)
        name = product["name"] if "{product}" in template else line["name"]
        values = {v for one in self.products if one["name"] == name for v in one["attributes"].values()}
        slots = {
            "order": self.order["id"],
            "other": self.other["id"],
            "email": EMAIL,
            "code": self.code,
            "item": self._called(line),
            "item2": self._called(rest[0]),
            "kept": self._called(others[-1] if len(others) > 1 or (others and chosen) else rest[-1]),
            "elsewhere": self._called(self.other["lines"][0]),
            "product": self._called(product),
            "value": self._one_of(sorted(values - {*line["options"].values()} or values)),
            "old": self._one_of(sorted(line["options"].values())),
            "address": ADDRESSES[self.language],
            "number": self.chance.randrange(11, 99),
        }
        return template.format(**slots | parts)

    def _called(self, goods: Any) -> str:
        return called(goods["name"], self.chance)
