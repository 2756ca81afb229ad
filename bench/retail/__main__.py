"""python -m bench.retail FOLDER [--tasks 0 1 2] [--transcripts]"""

import argparse
import json
import secrets
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg

from bench.retail import states, tasks
from bench.retail.playing import Played, Stage, play
from bench.retail.tasks import Record, Task
from tests.client import Operator
from tests.mailbox import Mailbox
from tests.stack import Stack

CUSTOMERS_AT_ONCE = 3


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.retail")
    parser.add_argument("folder", type=Path, help="the one that holds db.json and tasks.json")
    parser.add_argument("--tasks", type=int, nargs="+", help="only those with these ids")
    parser.add_argument("--transcripts", action="store_true", help="also of the tasks that end right")
    options = parser.parse_args()
    if missing := [name for name in ("db.json", "tasks.json") if not (options.folder / name).is_file()]:
        parser.error(f"{options.folder} has no {' and no '.join(missing)}")
    shop, every = tasks.read(options.folder)
    chosen = [task for task in every if not options.tasks or task.id in options.tasks]
    results = run(shop, [task for task in chosen if task.offered])
    for id, (played, faults) in results.items():
        if faults or options.transcripts:
            show(id, played, faults)
    summarise(chosen, results)
    return any(faults for _, faults in results.values())


def run(shop: Record, playable: list[Task]) -> dict[int, tuple[Played, list[str]]]:
    env = {"STILLHERE_RATE_LIMITS": "off", "STILLHERE_IDENTITY_SECRET": secrets.token_urlsafe(32)}
    with (
        Mailbox() as mailbox,
        Stack(env | {"EMAIL_URL": mailbox.url}, ["--no-demo", "--workers", "1"]) as stack,
    ):
        load(stack, "products", tasks.product_rows(shop, playable))
        load(stack, "orders", tasks.order_rows(shop, playable))
        operator = Operator(stack.url, stack.run("token", "admin").stdout.strip())
        stage = Stage(stack.url, stack.identity_secret, operator, mailbox)
        with ThreadPoolExecutor(CUSTOMERS_AT_ONCE) as pool:
            plays = list(pool.map(lambda task: play(task, stage), playable))
        # Only now, so that a task which had disturbed another would show.
        with psycopg.connect(stack.status()["database_url"]) as database:
            return {
                task.id: (
                    played,
                    states.differences(
                        states.expected(task), states.actual(task, played.conversation, database)
                    ),
                )
                for task, played in zip(playable, plays, strict=True)
            }


def load(stack: Stack, kind: str, rows: list[Record]) -> None:
    file = stack.folder / f"{kind}.jsonl"
    file.write_text("".join(json.dumps(row) + "\n" for row in rows))
    stack.run("import_data", kind, file)


def show(id: int, played: Played, faults: list[str]) -> None:
    print(f"Task {id}: {'WRONG' if faults else 'right'}")
    for event in played.events:
        if event["type"] == "message":
            print(f"  {event['author']}: {event['text']}")
    for fault in faults:
        print(f"  ! {fault}")


def summarise(chosen: list[Task], results: dict[int, tuple[Played, list[str]]]) -> None:
    groups = {
        "Every action offered": [task for task in chosen if task.offered and not task.not_offered],
        "Some offered, and those played": [task for task in chosen if task.offered and task.not_offered],
    }
    for title, group in groups.items():
        wrong = [task.id for task in group if results[task.id][1]]
        print(f"{title}: {len(group) - len(wrong)} of {len(group)} end right. Wrong: {wrong or 'none'}")
    for name in sorted({name for task in chosen for name in task.not_offered}):
        print(f"Not offered, {name}: {[task.id for task in chosen if name in task.not_offered]}")
    print(f"Nothing to change, so not played: {[task.id for task in chosen if not task.actions]}")
    plays = [played for played, _ in results.values()]
    print(
        f"Requests: {sum(len(task.offered) for task in chosen)}. "
        f"Put a second time: {sum(played.restated for played in plays)}. "
        f"Customer messages: {sum(played.messages for played in plays)}. "
        f"Approvals: {sum(played.approvals for played in plays)}."
    )


if __name__ == "__main__":
    sys.exit(main())
