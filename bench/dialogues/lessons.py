"""Generated dialogues, played against the assistant. Each message is a lesson for the ranker.

A classifier is far too sure of its own examples. So each dialogue draws its sentences from one part of
them, and is read by a classifier that was learnt from the other parts.
"""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from zlib import crc32

from langgraph.checkpoint.memory import InMemorySaver

from agent.assistant import Assistant
from agent.flows import Flows
from agent.ports import Ports
from agent.understanding import examples
from agent.understanding.classifier import Chances, Classifier
from agent.understanding.commands import Unclear, Understanding
from agent.understanding.encoder import load_encoder
from agent.understanding.local.candidate import Candidate
from agent.understanding.local.rules import by_rule
from agent.understanding.local.spans import Span
from agent.understanding.local.understander import Reading
from agent.understanding.ranker import Features, Ranker
from agent.understanding.situation import Situation
from bench.dialogues.customer import FLOWS, Customer, Said, reading_of
from bench.dialogues.phrases import HELD_OUT, phrases
from bench.dialogues.shops import EMAIL, AnyArticle, a_shop
from config.home import cache_path

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
PARTS = 3
TURNS = 6
MESSAGES_A_TURN = 6  # one is sent; the others are only ranked
FIRST_GUESS = {"whole": 4.0, "best part": 2.0, "or near": 2.0}


@dataclass(frozen=True)
class Lesson:
    said: Said
    span: Span
    reading: Reading
    is_held_out: bool

    def choices(self, ranker: Ranker) -> list[tuple[Candidate, Features, bool]]:
        """Each candidate, its features and whether it is right. None if a rule reads the message."""
        if by_rule(self.span, self.reading.situation):
            return []
        candidates = replace(self.reading, ranker=ranker).candidates(self.span)
        return [(one, features, self.said.is_meant_by(one.commands)) for one, features in candidates]

    def mark(self, ranker: Ranker, show: bool) -> str:
        commands = replace(self.reading, ranker=ranker).of(self.said.text).commands
        if self.said.is_meant_by(commands):
            return "right"
        choices, case = self.choices(ranker), self.reading.situation.case
        mark = "outranked" if any(row[2] for row in choices) else "not proposed" if choices else "by a rule"
        if show:
            asked = f"{case.flow.name}/{case.asking}" if case else ""
            print(mark, asked, repr(self.said.text), self.said.meanings[0], "->", reading_of(commands)[0])
        return mark


@dataclass
class Teacher:
    """An understander that is told what each message means, so that the dialogue goes on as it should."""

    classify: Callable[[str], Chances]
    is_held_out: bool
    said: list[Said] = field(default_factory=list)
    lessons: list[Lesson] = field(default_factory=list)

    def understand(self, text: str, situation: Situation) -> Understanding:
        ranker = Ranker(FIRST_GUESS)
        sent, *_ = lessons = [
            Lesson(
                one,
                Span(one.text, self.classify),
                Reading(self.classify, ranker, situation),
                self.is_held_out,
            )
            for one in self.said
        ]
        self.lessons += lessons
        right = (one.commands for one, _, is_right in sent.choices(ranker) if is_right)
        return Understanding(by_rule(sent.span, situation) or list(next(right, [Unclear()])))


def play(dialogues: int) -> Iterator[Lesson]:
    encoder = load_encoder(ENCODER, cache_path())
    flows = Flows.load(f"agent.flows.{name}".replace("credit", "credit.v2") for name in FLOWS)
    for part in range(PARTS):
        unseen, seen = (
            {
                label: [t for t in texts if (crc32(t.encode()) % PARTS == part) == wanted]
                for label, texts in examples.shipped().items()
            }
            for wanted in (True, False)
        )
        classify = cache(Classifier.learn(seen, encoder, cache_path()).chances)
        for seed in range(part, dialogues, PARTS):
            chance, is_held_out = random.Random(seed), seed % HELD_OUT == 0
            language = chance.choice(["en", "en", "en", "zh", "zh"])
            shop, orders, products = a_shop(chance, language)
            customer = Customer(language, orders, products, unseen, phrases(language, held_out=is_held_out))
            teacher = Teacher(classify, is_held_out)
            ports = Ports(shop=shop, understander=teacher, knowledge=AnyArticle(), mail=lambda *mail: None)
            assistant = Assistant(str(seed), flows, InMemorySaver(), ports)
            signed = EMAIL if chance.random() < 0.65 else ""
            for turn in range(TURNS):
                teacher.said = [
                    customer.speaks(f"{seed} {turn} {n}", helpfully=not n) for n in range(MESSAGES_A_TURN)
                ]
                message = {"id": str(turn), "text": teacher.said[0].text, "signed_email": signed}
                customer.hears(assistant.turn({"kind": "message", **message}))
            yield from teacher.lessons
