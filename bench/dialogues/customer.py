"""A generated customer: at each turn, a random thing that one might say there, and what it means.

A meaning is a list of acceptable readings, each written as `reading_of` writes commands.
"""

import random
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from agent.cases import Case
from agent.ports.shop import Order, Product
from agent.turn import Turn
from agent.understanding.commands import Ask, Command, Give, Human, Start
from agent.wording import Language
from bench.dialogues.shops import EMAIL

ABOUT_ORDERS = ["refund", "cancel_order", "exchange", "change_order", "change_address", "order_problem"]
FLOWS = [*ABOUT_ORDERS, "order_status", "refund_status", "shopping", "credit"]
KIN = {"exchange": "change_order", "change_order": "exchange"}  # either passes the request to the other
TERMS = ["amount", "method", "timing", "sending_back"]
COURTESIES = ["greeting", "thanks", "goodbye", "about_me", "smalltalk"]
ANSWERS = {"items", "variant", "address", "remedy", "problem", "need", "order", "email", "code"}
ADDRESSES = {"en": "27 Birch Avenue, Portland, OR 97205", "zh": "成都市武侯区科华北路62号3栋702"}


@dataclass(frozen=True)
class Said:
    text: str
    meanings: Sequence[str]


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


@cache
def phrases() -> dict[str, dict[str, list[str]]]:
    sections = re.split(
        r"^\[(.+)\]\n", Path(__file__).with_name("phrases.txt").read_text("utf-8"), flags=re.M
    )
    return {
        move: dict(zip(("en", "zh"), (line.split("|") for line in lines.splitlines()), strict=True))
        for move, lines in zip(sections[1::2], sections[2::2], strict=True)
    }


@dataclass
class Customer:
    chance: random.Random
    language: Language
    orders: list[Order]
    products: list[Product]
    examples: Mapping[str, Sequence[str]]  # by label; for training, those that the classifier has not seen
    cases: dict[str, Case] = field(default_factory=dict)
    turn: Turn | None = None
    code: str = "000000"

    def hears(self, turn: Turn) -> None:
        self.turn = turn
        self.cases |= {report.case.id: report.case for report in turn.cases}
        shown = [message["card"]["code"] for message in turn.messages if "code" in message.get("card", {})]
        self.code = shown[-1] if shown else self.code

    def speaks(self, *, helpfully: bool = False) -> Said:
        """With `helpfully`, mostly what moves the dialogue on, so that its later steps are reached."""
        question = self.turn.messages[-1].get("question", {}) if self.turn and self.turn.messages else {}
        case = self.cases.get(question.get("case"))
        moves = self._to_a_question(case) if case else self._unasked()
        weights = [weight ** (2 if helpfully else 1) for weight, _ in moves]
        said = self.chance.choices(moves, weights)[0][1]()
        return Said(self._with_slips(said.text), said.meanings)

    def _unasked(self) -> list[Move]:
        last = next(reversed(self.cases.values()), None)
        moves: list[Move] = [
            (22, self._request),
            (8, self._two_requests),
            (1.5, self._not_that_but_this),
            (1, lambda: self._says("order", "unclear") if not last else self._request()),
            (5, lambda: self._example("unknown", "unclear")),
            (3, lambda: self._example("trouble", "help")),
            (3, lambda: self._example(self.chance.choice(COURTESIES), "smalltalk")),
            (0.5, lambda: self._example("drop", "cancel")),
            *self._anywhere(),
        ]
        if self.turn and self.turn.messages and self.turn.messages[-1].get("sources"):
            moves.append((25, lambda: self._example(self.chance.choice(["follow_on"] * 4 + TERMS), "ask_on")))
        elif last and last.flow.name == "shopping":
            advice = ("give:need", "shopping")
            moves.append(
                (16, lambda: self._example(self.chance.choice(["about_it"] * 6 + ["amount"]), *advice))
            )
            moves.append((12, lambda: self._says(self.chance.choice(["about the product", "need"]), *advice)))
        elif last and last.flow.acts:
            moves.append((8, lambda: self._terms(*["progress"] * last.is_open)))
            moves.append((8 if last.is_open else 1, lambda: self._example("progress", "progress")))
            moves.append((3 * last.is_open, lambda: self._example("drop", "cancel")))
            moves.append((1, lambda: self._says("other order", "give:order")))
        elif last:
            moves.append((3, lambda: self._says("and another order", "give:order", last.flow.name)))
        if last and last.state.get("found"):
            moves.append((18, self._request_in_focus))
        return moves

    def _to_a_question(self, case: Case) -> list[Move]:
        name, flow = str(case.asking), case.flow.name
        answer = f"give:{name}"
        has = {value.name for value in case.flow.values if value.name in case.state} - {name}
        lacking = answer if name in ("reason", "need") else "hold" if name == "confirm" else "deny"
        moves: list[Move] = [
            (3, lambda: self._example("drop", "cancel", "deny" if name == "confirm" else "cancel")),
            (1, lambda: self._example("back", "back")),
            (1.5, lambda: self._example("why", "why")),
            (1.5, lambda: self._example("hold", "hold")),
            (1, lambda: self._example("trouble", "help")),
            (0.7, lambda: self._example("thanks", "smalltalk")),
            (1.5 * (name not in ("reason", "problem", "need")), lambda: self._example("unknown", "unclear")),
            ((6 if name == "order" else 1) * (name != "confirm"), lambda: self._example("lack", lacking)),
            ((6 if name == "confirm" else 2) * case.flow.acts, self._terms),
            (4, lambda: self._digression(case)),
            (2.5 * (flow in ABOUT_ORDERS and name != "remedy"), lambda: self._instead(case)),
            (1.5 * ("order" in has), lambda: self._says("other order", "give:order")),
            (0.7 * ("email" in has), lambda: self._says("wrong value", "back")),
            (1.5 * (name == "variant"), lambda: self._says("stock question", "shopping")),
            (2 * (name in ("order", "email")), lambda: self._request(flow)),
            *self._anywhere(),
        ]
        if name == "confirm":
            moves += [(14, lambda: Said("yes" if self.language == "en" else "确认", ["confirm"]))]
            moves += [(1, lambda: self._example("agreement", "unclear", "confirm"))]
            for value, move in [
                ("items", "other items"),
                ("variant", "other variant"),
                ("address", "address"),
            ]:
                moves.append((7 * (value in has), lambda v=value, m=move: self._says(m, f"give:{v}")))  # type: ignore[misc]
            return moves
        moves.append(
            (2 * ("items" in has and name != "problem"), lambda: self._says("other items", "give:items"))
        )
        moves.append((0.7, lambda: self._joined(self._example("why", "why"), self._answer(case))))
        moves.append(
            (1, lambda: self._joined(self._example("drop", "cancel"), self._about_another("order_status")))
        )
        moves.append((2 * (name == "order"), lambda: self._says("email", "give:email")))
        moves.append((2.5, lambda: self._joined(self._answer(case), self._about_another("order_status"))))
        return [*moves, (26, lambda: self._answer(case))]

    def _anywhere(self) -> list[Move]:
        return [
            (4, lambda: self._dressed(self._example("knowledge", "ask"))),
            (1, lambda: self._says("service", "ask")),
            (1.5, lambda: self._dressed(self._example("human", "human"))),
            (0.7, lambda: self._dressed(self._example("danger", "danger"))),
            (0.7, lambda: self._dressed(self._example("dispute", "dispute"))),
            (0.3, lambda: self._joined(self._request(), self._example("dispute", ""), "dispute")),
        ]

    def _answer(self, case: Case) -> Said:
        name = str(case.asking)
        meaning = f"give:{name}"
        if name == "reason":
            return self._example(self.chance.choice(["reason"] * 3 + ["order_problem"]), meaning)
        if name == "problem" and self.chance.random() < 0.6:
            return self._example("order_problem", meaning)
        if name == "order" and case.state.get("own_orders"):
            return self._says("listed order", meaning)
        return self._says(name if name in ANSWERS else "figure", meaning)

    def _request(self, flow: str = "") -> Said:
        flow = flow or self.chance.choice([*FLOWS, "order_problem", "shopping", "refund"])
        meanings = [flow, KIN.get(flow, flow), *["give:need"] * (flow == "shopping")]
        if flow in phrases() and self.chance.random() < 0.3:
            return self._dressed(self._says(flow, *meanings))
        said = self._example(flow, *meanings)
        if (
            flow not in ("shopping", "credit")
            and self.order["id"] not in said.text
            and self.chance.random() < 0.4
        ):
            said = self._says("with the order", *meanings, request=said.text)
        return self._dressed(said)

    def _request_in_focus(self) -> Said:
        flow = self.chance.choice([*ABOUT_ORDERS, "order_status"])
        return self._dressed(self._says(flow, flow, KIN.get(flow, flow)))

    def _about_another(self, flow: str) -> Said:
        text = self.chance.choice([t for t in phrases()[flow][self.language] if "{order}" in t])
        return Said(self._filled(text.replace("{order}", "{other}")), [flow, KIN.get(flow, flow)])

    def _two_requests(self) -> Said:
        first = self.chance.choice([*ABOUT_ORDERS, "order_status"])
        others = [flow for flow in ("change_address", "shopping", "credit") if flow != first]
        second = self.chance.choice(
            [
                self._about_another(self.chance.choice([*ABOUT_ORDERS, "order_status"])),
                self._example(flow := self.chance.choice(others), flow),
                self._example("knowledge", "ask"),
            ]
        )
        kin = (first, KIN.get(first, first))
        if self.chance.random() < 0.5:
            return self._joined(self._says("with the order", *kin, request=self._example(first).text), second)
        text = self.chance.choice([t for t in phrases()[first][self.language] if "{order}" in t])
        return self._joined(Said(self._filled(text), kin), second)

    def _not_that_but_this(self) -> Said:
        said = self._example(flow := self.chance.choice(["order_status", "exchange", "change_address"]), flow)
        return self._says("not that", flow, KIN.get(flow, flow), request=said.text)

    def _digression(self, case: Case) -> Said:
        flow = self.chance.choice(
            [one for one in (*ABOUT_ORDERS, "order_status", "shopping") if one != case.flow.name]
        )
        if flow == "shopping":
            return self._says(flow, flow)
        said = (
            self._about_another(flow)
            if case.state.get("order")
            else self._example("order_status", "order_status")
        )
        return self._says("beside", *said.meanings, request=said.text) if self.chance.random() < 0.6 else said

    def _instead(self, case: Case) -> Said:
        akin = (case.flow.name, KIN.get(case.flow.name))
        flow = self.chance.choice([one for one in ("refund", "cancel_order", "exchange") if one not in akin])
        return self._says("instead", f"cancel {flow}", request=self._example(flow).text)

    def _terms(self, *also: str) -> Said:
        if self.chance.random() < 0.3:
            return self._says("terms", "terms", *also)
        return self._example(self.chance.choice(TERMS), "terms", *also)

    def _joined(self, first: Said, second: Said, meaning: str = "") -> Said:
        both = (
            [meaning]
            if meaning
            else [f"{one} {other}" for one in first.meanings for other in second.meanings]
        )
        return self._says("and", *both, first=first.text.rstrip(".。"), second=second.text)

    def _dressed(self, said: Said) -> Said:
        for move in ("before", "after"):
            if self.chance.random() < 0.2:
                said = self._says(move, *said.meanings, request=said.text.rstrip(".。"))
        return said

    def _example(self, label: str, *meanings: str) -> Said:
        texts = [text for text in self.examples[label] if text.isascii() == (self.language == "en")]
        text = self.chance.choice(texts or self.examples[label])
        return Said(text.replace("1042", self.order["id"]).replace("me@mail.com", EMAIL), meanings)

    def _says(self, move: str, *meanings: str, **parts: str) -> Said:
        return Said(self._filled(self.chance.choice(phrases()[move][self.language]), **parts), meanings)

    @property
    def order(self) -> Order:
        """The one that the dialogue has come to, or else the first."""
        named = [case.state.get("order") for case in reversed(self.cases.values())]
        return next((order for one in named for order in self.orders if order["id"] == one), self.orders[0])

    def _filled(self, template: str, **parts: str) -> str:
        order, product = self.order, self.chance.choice(self.products)
        line, second = self.chance.choice(order["lines"]), self.chance.choice(order["lines"])
        name = product["name"] if "{product}" in template else line["name"]
        values = {
            value for one in self.products if one["name"] == name for value in one["attributes"].values()
        }
        return template.format(
            order=order["id"],
            other=self.chance.choice([one["id"] for one in self.orders if one is not order]),
            email=EMAIL,
            code=self.code,
            item=self._called(line["name"]),
            item2=self._called(second["name"]),
            product=self._called(product["name"]),
            value=self.chance.choice(sorted(values - {*line["options"].values()} or values)),
            address=ADDRESSES[self.language],
            number=self.chance.randrange(11, 99),
            **parts,
        )

    def _called(self, name: str) -> str:
        return name.lower().split()[-1] if self.chance.random() < 0.6 else name

    def _with_slips(self, text: str) -> str:
        if self.chance.random() < 0.25:
            text = re.sub(r"[，。？！]|[,.?!](?= |$)|'", lambda mark: "" if mark[0].isascii() else " ", text)
        words = list(re.finditer(r"(?<![\w@.])[a-z]{5,}(?![\w@])", text))
        if words and self.chance.random() < 0.15:
            word = self.chance.choice(words)
            at = self.chance.randrange(word.start() + 1, word.end() - 1)
            text = text[:at] + self.chance.choice([text[at + 1] + text[at], text[at + 1]]) + text[at + 2 :]
        return text.strip() or "?"
