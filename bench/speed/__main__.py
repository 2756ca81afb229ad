"""python -m bench.speed [--aegra PYTHON] [--chart FILE]; docs/capacity.md has the method."""

import argparse
import asyncio
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from statistics import median

from bench import talking
from bench.dialogues.lessons import ENCODER
from bench.speed import peers
from tests.orders import Orders
from tests.stack import Stack

Conversations = list[list[str]]
Player = Callable[[Conversations, int], list[float]]  # ... and how many at once

ROUNDS, ALONE, TOGETHER, AT_ONCE = 5, 6, 32, 16


@contextmanager
def floor(stack: Stack) -> Iterator[Player]:
    """One process for each core."""
    env, command = peers.environment(stack, "floor"), [sys.executable, "-m", "bench.speed.floor"]
    with ExitStack() as cleanup:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        processes = [
            cleanup.enter_context(subprocess.Popen(command, env=env, **pipes)) for _ in range(os.cpu_count())
        ]

        def play(conversations: Conversations, at_once: int) -> list[float]:
            used = processes[:at_once]
            for n, process in enumerate(used):
                print(json.dumps(conversations[n :: len(used)]), file=process.stdin, flush=True)
            return [seconds for process in used for seconds in json.loads(process.stdout.readline())]

        yield play


def over_the_network(opener: talking.Opener, conversations: Conversations, at_once: int) -> list[float]:
    return asyncio.run(talking.talk(opener, conversations, at_once))


def measure(players: dict[str, Player], rounds: int) -> dict[str, dict[str, list[float]]]:
    """They take turns round by round, so that a busy moment of the machine falls on all."""
    figures = {name: {"p50 ms": [], "p95 ms": [], "turns/s": []} for name in players}
    for number in range(rounds):
        chance = random.Random(number)
        alone, together = ([talking.messages(chance) for _ in range(count)] for count in (ALONE, TOGETHER))
        for name, play in players.items():
            play([texts[:2] for texts in together], AT_ONCE)  # pools have shrunk while the others ran
            seconds = play(alone, 1)
            began = time.perf_counter()
            turns = len(play(together, AT_ONCE))
            figures[name]["turns/s"].append(turns / (time.perf_counter() - began))
            for which in (50, 95):
                figures[name][f"p{which} ms"].append(1000 * talking.percentile(seconds, which))
    return figures


def draw(figures: dict[str, dict[str, list[float]]], file: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 2.4), layout="constrained")
    titles = {
        "p50 ms": "Send to reply, p50 in ms (less is better)",
        "turns/s": "Turns a second (more is better)",
    }
    for axes, (measure, title) in zip(figure.subplots(1, 2), titles.items(), strict=True):
        rounds = [of[measure] for of in figures.values()]
        spread = [[median(r) - min(r) for r in rounds], [max(r) - median(r) for r in rounds]]
        colours = ["#7c3aed" if name.startswith("Stillhere") else "#9ca3af" for name in figures]
        bars = axes.barh(list(figures), [median(r) for r in rounds], xerr=spread, color=colours)
        axes.bar_label(bars, fmt="%.0f", padding=4)
        axes.set_title(title, loc="left", fontsize=10)
        axes.invert_yaxis()
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(file, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--aegra", type=Path, help="the python of an environment with aegra-api")
    parser.add_argument("--chart", type=Path)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    options = parser.parse_args()
    with Stack({"STILLHERE_RATE_LIMITS": "off"}) as stack, ExitStack() as cleanup:
        Orders(stack, talking.ORDERS, talking.FIRST_ORDER)
        openers = {"Plain stack": cleanup.enter_context(peers.plain(stack))}
        if options.aegra:
            openers["Aegra"] = cleanup.enter_context(peers.aegra(stack, options.aegra))
        openers["Stillhere, that graph"] = cleanup.enter_context(peers.as_our_agent(ENCODER))
        openers["Stillhere, its own flow"] = talking.stillhere_at(stack.url)
        players = {name: partial(over_the_network, opener) for name, opener in openers.items()}
        figures = measure({"Floor": cleanup.enter_context(floor(stack)), **players}, options.rounds)
    for name, measures in figures.items():
        cells = (f"{key} {median(r):.1f} ({min(r):.1f} to {max(r):.1f})" for key, r in measures.items())
        print(f"{name:<24}", *cells, sep="  ")
    if options.chart:
        draw(figures, options.chart)


if __name__ == "__main__":
    main()
