"""Learn the understander's two rankers from generated dialogues: python -m bench.dialogues"""

import argparse
from collections import Counter

from agent.understanding.choices import roles
from agent.understanding.local.features import WEIGHTS
from agent.understanding.ranker import Ranker
from bench.dialogues import roles as role_lessons
from bench.dialogues.lessons import FIRST_GUESS, Lesson, play
from bench.dialogues.logit import fit, save

ROUNDS = 2  # the reading of a message in parts depends on the weights
SHRINKAGE = 0.5


def learn_roles(show: bool) -> None:
    seen, unseen = (list(role_lessons.lessons(held_out=held_out)) for held_out in (False, True))
    choices = [[(features, is_meant), ({}, not is_meant)] for _, features, is_meant in [*seen, *unseen]]
    ranker = fit(choices[: len(seen)], {}, SHRINKAGE)
    wrong = [
        text for text, one, is_meant in unseen if (ranker.chances([one, {}])[0] >= roles.DOUBTED) != is_meant
    ]
    print(*wrong * show, f"Goods in held-out phrases: {len(wrong)} of {len(unseen)} mistaken.", sep="\n")
    save(fit(choices, {}, SHRINKAGE), roles.WEIGHTS)


def learn_readings(dialogues: int, show: bool) -> None:
    played = list(play(dialogues))
    seen, unseen = ([one for one in played if one.is_held_out == held_out] for held_out in (False, True))
    ranker = Ranker(FIRST_GUESS)
    for _ in range(ROUNDS - 1):
        ranker = taught(seen, ranker)
    marks = Counter(lesson.mark(ranker, show) for lesson in unseen)
    ranker = taught(played, ranker)
    print(f"{len(ranker.weights):,} weights from {len(played):,} messages. Held out: {dict(marks)}")
    save(ranker, WEIGHTS)


def taught(lessons: list[Lesson], ranker: Ranker) -> Ranker:
    choices = ([(features, is_right) for _, features, is_right in one.choices(ranker)] for one in lessons)
    return fit([choice for choice in choices if any(row[1] for row in choice)], FIRST_GUESS, SHRINKAGE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dialogues", type=int, default=420)
    parser.add_argument("--show", action="store_true", help="list the held-out messages that are misread")
    options = parser.parse_args()
    learn_roles(options.show)
    if options.dialogues:
        learn_readings(options.dialogues, options.show)


if __name__ == "__main__":
    main()
