"""python -m bench.entailment --base-url URL --model NAME; the key is OPENAI_API_KEY. See docs/models.md."""

import argparse
import os
import random
import tomllib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from agent.answers.entailment import UNSUPPORTED, check_meaning
from agent.understanding.completion import ModelFailed
from agent.understanding.provider import connect


def pairs() -> list[tuple[str, str, str, bool]]:
    """A passage, a question, an answer, and whether that is right. Shuffled, so that order tells nothing."""
    passages = tomllib.loads(Path(__file__).with_name("pairs.toml").read_text("utf-8"))["passage"]
    every = [
        (passage["text"], question, answer, answer is right)
        for passage in passages
        for question, right, wrong in passage["asked"]
        for answer in (right, wrong)
    ]
    return random.Random(0).sample(every, len(every))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--base-url", default="")
    parser.add_argument("--model", required=True)
    parser.add_argument("--timeout", type=float, default=60)
    parser.add_argument("--at-once", type=int, default=4)
    options = parser.parse_args()
    model = connect(options.model, options.base_url, os.environ.get("OPENAI_API_KEY", ""), options.timeout)

    def verdict(pair: tuple[str, str, str, bool]) -> str:
        passage, question, answer, is_right = pair
        try:
            check_meaning(model, answer, passage, question)
            outcome = "kept"
        except ModelFailed as failed:
            outcome = "dropped" if str(failed) == UNSUPPORTED else f"dropped ({failed})"
        if is_right != (outcome == "kept"):
            print(f"{outcome}: {question} {answer}")
        return f"{'right' if is_right else 'wrong'} answers {outcome}"

    with ThreadPoolExecutor(options.at_once) as pool:
        for outcome, count in sorted(Counter(pool.map(verdict, pairs())).items()):
            print(f"{count:4} {outcome}")


if __name__ == "__main__":
    main()
