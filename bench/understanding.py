"""How well opening messages are understood: python -m bench.understanding DATA_FOLDER

Every figure comes from the `understand` command, so with STILLHERE_MODEL set the shop's own intents are
measured on that model. docs/understanding.md says where the data comes from.
"""

import argparse
import csv
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean

import psutil

Rows = Sequence[tuple[str, str]]  # text and intent

MANAGE = Path(__file__).parent.parent / "manage.py"
CHINESE = Path(__file__).with_name("understanding_zh.csv")
ENGLISH = Path(__file__).with_name("understanding_en.csv")
DRAWS = 3

ACTING = {"refund", "cancel_order", "change_order", "change_address", "exchange", "credit"}
FLOWS = ACTING | {"order_problem", "refund_status", "order_status", "shopping"}
BITEXT = {
    "get_refund": "refund",
    "track_refund": "refund_status",
    "track_order": "order_status",
    "cancel_order": "cancel_order",
    "change_order": "change_order",
    "change_shipping_address": "change_address",
    "contact_human_agent": "human",
    "check_refund_policy": "knowledge",
    "check_cancellation_fee": "knowledge",
    "delivery_options": "knowledge",
    "check_payment_methods": "knowledge",
}


def bitext(data: Path) -> Iterator[str]:
    # Setting up an address is too close to changing one to count either way.
    rows = [row for row in read(data / "bitext-support/dev.csv") if row[1] != "set_up_shipping_address"]
    pairs = list(zip(understand(rows), (BITEXT.get(label) for _, label in rows), strict=True))
    yield share("bitext-support, right", (found == meant for found, meant in pairs if meant))
    yield share("bitext-support, wrong flow", (found in ACTING - {meant} for found, meant in pairs))


def clinc150(data: Path) -> Iterator[str]:
    lines = (data / "clinc150/out-of-scope.txt").read_text("utf-8").splitlines()
    intents = understand([(line, "unknown") for line in lines])
    yield share("clinc150, starts a flow", (intent in FLOWS for intent in intents))


def chinese(data: Path) -> Iterator[str]:
    yield share("Chinese, right", marks(read(CHINESE)))


def english(data: Path) -> Iterator[str]:
    yield share("Sloppy English, right", marks(read(ENGLISH)))


def hint3(data: Path) -> Iterator[str]:
    rows = read(data / "hint3/sofmattress_test.csv")
    rows = [(text, "unknown" if label == "NO_NODES_DETECTED" else label) for text, label in rows]
    right = marks(rows, read(data / "hint3/sofmattress_train.csv"))
    marked = list(zip(right, (intent != "unknown" for _, intent in rows), strict=True))
    yield share("hint3, right", right)
    yield share("hint3, right of those in scope", (mark for mark, in_scope in marked if in_scope))
    yield share("hint3, right of those out of scope", (mark for mark, in_scope in marked if not in_scope))


def banking77(data: Path) -> Iterator[str]:
    rows, examples = read(data / "banking77/test.csv"), read(data / "banking77/train.csv")
    for seed in range(DRAWS):
        yield share(f"banking77, 10 for each intent, draw {seed}", marks(rows, draw(examples, 10, seed)))
    yield share("banking77, all training rows", marks(rows, examples))


def cost(data: Path) -> Iterator[str]:
    rows = [*read(data / "bitext-support/dev.csv"), *read(CHINESE)]
    with start([]) as command:
        process = psutil.Process(command.pid)
        ask(command, "where is my order 1042?")
        before = sum(process.cpu_times()[:2])
        for text, _ in rows:
            ask(command, text)
        spent = sum(process.cpu_times()[:2]) - before
        yield f"{'CPU time for one message':<44}{1000 * spent / len(rows):6.1f} ms"


def read(file: Path) -> Rows:
    with file.open(encoding="utf-8", newline="") as lines:
        return [(row[0], row[1]) for row in csv.reader(lines)][1:]


def draw(rows: Rows, count: int, seed: int) -> Rows:
    by_intent = defaultdict(list)
    for row in rows:
        by_intent[row[1]].append(row)
    chance = random.Random(seed)
    return [row for group in by_intent.values() for row in chance.sample(group, count)]


def marks(rows: Rows, examples: Rows = ()) -> list[bool]:
    return [found == meant for found, (_, meant) in zip(understand(rows, examples), rows, strict=True)]


def understand(rows: Rows, examples: Rows = ()) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "examples.jsonl"
        file.write_text("".join(json.dumps({"text": text, "intent": name}) + "\n" for text, name in examples))
        with start(["--examples", str(file)] if examples else []) as command:
            return [ask(command, text) for text, _ in rows]


def start(arguments: list[str]) -> subprocess.Popen[bytes]:
    command = [sys.executable, str(MANAGE), "understand", *arguments]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)


def ask(command: subprocess.Popen[bytes], text: str) -> str:
    assert command.stdin and command.stdout
    command.stdin.write(json.dumps({"text": text}).encode() + b"\n")
    if not (answer := command.stdout.readline()):
        sys.exit("The understand command stopped.")
    return json.loads(answer)["intent"]


def share(name: str, outcomes: Iterable[bool]) -> str:
    outcomes = list(outcomes)
    return f"{name:<44}{100 * fmean(outcomes):6.1f}%  of {len(outcomes):,}"


def main() -> None:
    parts = {part.__name__: part for part in (bitext, clinc150, chinese, english, hint3, banking77, cost)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds bitext-support, clinc150, hint3 and banking77")
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--lexical", action="store_true", help="measure with no encoder")
    options = parser.parse_args()
    if options.lexical:
        os.environ["STILLHERE_ENCODER"] = "none"
    try:
        for name in options.only:
            for line in parts[name](options.data):
                print(line, flush=True)
    except FileNotFoundError as error:
        sys.exit(f"{error.filename} is missing. docs/understanding.md lists the files.")


if __name__ == "__main__":
    main()
