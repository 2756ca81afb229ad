import argparse
import asyncio
import signal
import sys
from pathlib import Path

import uvloop

from bench.chaos.processes import SAFEGUARDS
from bench.chaos.run import chaos
from tests.shop.stores import STAND_INS


async def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.chaos")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--turns", type=int, default=10_000)
    parser.add_argument("--faults", type=int, default=1000)
    parser.add_argument("--at-once", type=int, default=40, help="customers")
    parser.add_argument("--slowest", type=float, default=1, help="of the model's answers, in seconds")
    parser.add_argument("--without", choices=SAFEGUARDS, default="", help="a safeguard to take out")
    parser.add_argument("--home", type=Path, help="a new folder in which to keep the database and the logs")
    parser.add_argument(
        "--own-agent", action="store_true", help="run examples/trip_desk in place of our flows"
    )
    parser.add_argument("--store", choices=STAND_INS, default="", help="in place of the remote shop")
    options = parser.parse_args()
    async with chaos(
        options.seed, options.slowest, options.home, own_agent=options.own_agent, store=options.store
    ) as run:
        asyncio.get_running_loop().add_signal_handler(signal.SIGINT, run.enough.set)
        outcome = await run.play(options.turns, options.faults, options.at_once, without=options.without)
    print(f"{outcome.customers:,} customers, {outcome.turns:,} turns, {outcome.faults.total():,} faults")
    for name, times in [*outcome.faults.most_common(), *outcome.mischief.most_common()]:
        print(f"{times:7,}  {name}")
    print(*outcome.damage, f"Broken promises: {len(outcome.damage)}", sep="\n")
    sys.exit(bool(outcome.damage))


if __name__ == "__main__":
    uvloop.run(main())
