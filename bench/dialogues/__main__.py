"""Learn the ranker's weights from generated dialogues: python -m bench.dialogues

A classifier is far too sure of its own examples. So each dialogue draws its sentences from one part of
them, and is read by a classifier that was learnt from the other parts.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from zlib import crc32

import numpy as np
from langgraph.checkpoint.memory import InMemorySaver
from scipy import optimize, sparse

from agent.assistant import Assistant
from agent.flows import Flows
from agent.ports import Ports
from agent.understanding import examples
from agent.understanding.classifier import Chances, Classifier
from agent.understanding.commands import Unclear, Understanding
from agent.understanding.encoder import load_encoder
from agent.understanding.local.ranker import WEIGHTS, Features, Ranker
from agent.understanding.local.spans import Span
from agent.understanding.local.understander import Reading
from agent.understanding.situation import Situation
from bench.dialogues.customer import FLOWS, Customer, Said, reading_of
from bench.dialogues.shops import EMAIL, AnyArticle, a_shop
from config.home import cache_path

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
PARTS = 4
TURNS = 7
MESSAGES_A_TURN = 5  # one is sent; the others are only ranked
ROUNDS = 2  # the reading of a message in parts depends on the weights
SHRINKAGE = 0.7
FIRST_GUESS = {"whole": 4.0, "best part": 2.0, "or near": 2.0}


@dataclass(frozen=True)
class Lesson:
    said: Said
    reading: Reading

    def choices(self, ranker: Ranker) -> list[tuple[Features, bool, Sequence]]:
        """Each candidate's features, whether it is right, and its commands. None if a rule reads it."""
        reading, span = replace(self.reading, ranker=ranker), Span(self.said.text, self.reading.classify)
        return [
            (features, bool({*reading_of(one.commands)} & {*self.said.meanings}), one.commands)
            for one, features in ([] if reading.by_rule(span) else reading.candidates(span))
        ]


@dataclass
class Teacher:
    """An understander that is told what each message means, so that the dialogue goes on as it should."""

    classify: Callable[[str], Chances]
    said: list[Said] = field(default_factory=list)
    lessons: list[Lesson] = field(default_factory=list)

    def understand(self, text: str, situation: Situation) -> Understanding:
        ranker = Ranker(FIRST_GUESS)
        lessons = [Lesson(said, Reading(self.classify, ranker, situation)) for said in self.said]
        self.lessons += lessons
        by_rule = lessons[0].reading.by_rule(Span(text, self.classify))
        right = (commands for _, is_right, commands in lessons[0].choices(ranker) if is_right)
        return Understanding(by_rule or list(next(right, [Unclear()])))


def play(dialogues: int) -> Iterator[list[Lesson]]:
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
            chance = random.Random(seed)
            language = chance.choice(["en", "en", "en", "zh", "zh"])
            shop, orders, products = a_shop(chance, language)
            customer, teacher = Customer(chance, language, orders, products, unseen), Teacher(classify)
            ports = Ports(shop=shop, understander=teacher, knowledge=AnyArticle(), mail=lambda *mail: None)
            assistant = Assistant(str(seed), flows, InMemorySaver(), ports)
            signed = EMAIL if chance.random() < 0.5 else ""
            for turn in range(TURNS):
                teacher.said = [customer.speaks(helpfully=not n) for n in range(MESSAGES_A_TURN)]
                text = teacher.said[0].text
                customer.hears(
                    assistant.turn({"kind": "message", "id": str(turn), "text": text, "signed_email": signed})
                )
            yield teacher.lessons


def fit(ranked: list[list[tuple[Features, bool, Sequence]]]) -> Ranker:
    """The weights under which the right candidates are likeliest: a conditional logit."""
    rows = [row for choices in ranked for row in choices]
    names = {name: column for column, name in enumerate(sorted({name for row in rows for name in row[0]}))}
    cells = [(x, at, names[name]) for at, row in enumerate(rows) for name, x in row[0].items()]
    values, at, columns = zip(*cells, strict=True)
    matrix = sparse.csr_array((values, (at, columns)))
    is_right = np.array([row[1] for row in rows])
    lesson = np.repeat(np.arange(len(ranked)), [len(choices) for choices in ranked])
    prior = np.array([FIRST_GUESS.get(name, 0.0) for name in names])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(matrix @ weights)
        every, right = np.bincount(lesson, odds), np.bincount(lesson, odds * is_right)
        slope = matrix.T @ (odds / every[lesson] - odds * is_right / right[lesson])
        away = weights - prior
        return np.log(every / right).sum() + SHRINKAGE * away @ away, slope + 2 * SHRINKAGE * away

    weights = optimize.minimize(loss, prior, jac=True, method="L-BFGS-B").x
    return Ranker(
        {name: round(x, 2) for name, x in zip(names, weights.tolist(), strict=True) if abs(x) >= 0.05}
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dialogues", type=int, default=400)
    parser.add_argument("--show", action="store_true", help="list the held-out messages that are misread")
    options = parser.parse_args()
    dialogues = list(play(options.dialogues))
    held_out = [lesson for lessons in dialogues[::10] for lesson in lessons]
    lessons = [lesson for n, lessons in enumerate(dialogues) if n % 10 for lesson in lessons]
    ranker = Ranker(FIRST_GUESS)
    for _ in range(ROUNDS):
        ranked = [lesson.choices(ranker) for lesson in lessons]
        ranker = fit([choices for choices in ranked if any(is_right for _, is_right, _ in choices)])
    WEIGHTS.write_text(json.dumps(ranker.weights, indent=0, ensure_ascii=False) + "\n")

    marks: Counter[str] = Counter()
    for lesson in held_out:
        if choices := lesson.choices(ranker):
            chances = ranker.chances([features for features, _, _ in choices])
            _, is_right, commands = choices[chances.index(max(chances))]
            mark = "right" if is_right else "outranked" if any(row[1] for row in choices) else "not proposed"
            marks[mark] += 1
            if options.show and not is_right:
                case = lesson.reading.situation.case
                asked = f"{case.flow.name}/{case.asking}" if case else ""
                print(
                    mark, asked, repr(lesson.said.text), lesson.said.meanings[0], "->", reading_of(commands)
                )
    print(f"{len(ranker.weights)} weights from {len(lessons):,} messages. Held out: {dict(marks)}")


if __name__ == "__main__":
    main()
