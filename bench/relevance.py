"""Does search find the right demo article, and nothing when there is none?

python -m bench.relevance [DATA] [--tuning]

DATA is a folder with clinc150/ and bitext-support/. STILLHERE_ENCODER=none measures lexical search.
"""

import argparse
import csv
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from agent.wording import Language
from bench.scratch import scratch_database

# The demo articles that answer each of Bitext's intents, by their place.
BITEXT = {
    "check_refund_policy": {1, 2, 3, 4, 5},
    "check_cancellation_fee": {7},
    "delivery_options": {10, 11, 12},
    "check_payment_methods": {16},
}


class Question(NamedTuple):
    group: str
    text: str
    language: Language
    answers: set[int]


def own_questions(half: slice) -> list[Question]:
    lines = Path(__file__).with_name("knowledge_questions.tsv").read_text(encoding="utf-8").splitlines()
    questions = []
    for places, english, chinese in [line.split("\t") for line in lines if not line.startswith("#")][half]:
        answers = set(map(int, places.strip("-").split()))
        kind = "answerable" if answers else "unanswerable"
        questions += [Question(f"en, {kind}", english, "en", answers)]
        questions += [Question(f"zh, {kind}", chinese, "zh", answers)]
    return questions


def public_questions(data: Path, half: slice, bitext: str) -> list[Question]:
    lines = (data / "clinc150" / "out-of-scope.txt").read_text(encoding="utf-8").splitlines()
    with (data / "bitext-support" / bitext).open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["intent"] in BITEXT][:200]
    return [Question("clinc150", line, "en", set()) for line in lines[half]] + [
        Question("bitext-support", row["utterance"], "en", BITEXT[row["intent"]]) for row in rows
    ]


def measure(questions: list[Question], languages: list[Language]) -> None:
    from shop.knowledge.bulk import save_articles
    from shop.knowledge.demo import demo_articles
    from shop.knowledge.models import Article
    from shop.knowledge.search import ArticleSearch

    Article.objects.all().delete()
    place = {title: n for language in languages for n, title in enumerate(demo_articles(language), 1)}
    for language in languages:
        save_articles({"title": title, "body": body} for title, body in demo_articles(language).items())
    outcomes: dict[str, Counter[str]] = {}
    for question in questions:
        found = ArticleSearch().search(question.text, question.language)
        right = found and place[found[0]["title"]] in question.answers
        outcomes.setdefault(question.group, Counter())[
            "right" if right else "wrong" if found else "none"
        ] += 1
    print(f"Articles in {' and '.join(languages)}")
    for group, counts in sorted(outcomes.items()):
        shares = [f"{name} {counts[name] / counts.total():6.1%}" for name in ("right", "wrong", "none")]
        print(f"  {group:18} {counts.total():4}", *shares, sep="   ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path)
    parser.add_argument("--tuning", action="store_true", help="use the rows that thresholds are chosen on")
    args = parser.parse_args()
    half, bitext = (slice(0, None, 2), "train.csv") if args.tuning else (slice(1, None, 2), "dev.csv")
    own = own_questions(half)
    with scratch_database():
        measure(own + (public_questions(args.data, half, bitext) if args.data else []), ["en", "zh"])
        measure([question for question in own if question.language == "zh"], ["en"])
        measure([question for question in own if question.language == "en"], ["zh"])


if __name__ == "__main__":
    main()
