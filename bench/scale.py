"""Stillhere under load, after a fault and at size: python -m bench.scale PART. See docs/capacity.md."""

import argparse
import asyncio
import os
import random
import resource
import signal
import time
from statistics import median

import httpx
import psutil
import psycopg

from bench import talking
from bench.population import populate
from bench.talking import percentile
from tests.client import Customer
from tests.faults import stalled_shop
from tests.model_server import ModelServer, Reply, word_for_word
from tests.orders import Orders
from tests.stack import Stack
from tests.waiting import wait_for

UNLIMITED = {"STILLHERE_RATE_LIMITS": "off"}
TIME_SWEEPS = """
import statistics, timeit
from chat.runtime import hooks, sweeper, timers
sweep = lambda: (sweeper.sweep(), timers.fire_due(), hooks.tick.send(None))
times = timeit.repeat(sweep, number=1, repeat=200)
print(statistics.median(times))
"""
chance = random.Random(1)


def turns(stack: Stack, conversations: int, at_once: int = 1) -> list[float]:
    texts = [talking.messages(chance) for _ in range(conversations)]
    return asyncio.run(talking.talk(talking.stillhere_at(stack.url), texts, at_once))


def ask(stack: Stack, statement: str) -> int:
    with psycopg.connect(stack.database_url) as connection:
        return connection.execute(statement).fetchone()[0]


def megabytes(pids: list[int]) -> float:
    return sum(psutil.Process(pid).memory_full_info().pss for pid in pids) / 1e6


def model(options: argparse.Namespace) -> None:
    """Messages come at a steady rate, whether or not the earlier ones have been answered."""

    def answer(request) -> Reply:
        if request.state.get("parts"):
            return word_for_word(request, delay=1)
        order = next((word[:6] for word in request.text.split() if word[:6].isdigit()), "")
        given = {"order": order, "email": f"{order}@example.com"}
        return Reply(calls=(("start_order_status", given),), delay=1)

    async def arrive(stack: Stack, rate: int) -> tuple[list[float], int]:
        async def customer(http: httpx.AsyncClient, n: int) -> list[float]:
            async with talking.stillhere_at(stack.url)(http) as say:
                seconds = []
                for turn, text in enumerate(talking.messages(chance, 5)):
                    await asyncio.sleep(began + n / rate + 4 * turn - time.monotonic())
                    seconds.append(await talking.timed(say, text))
                return seconds[1:]

        began = time.monotonic() + 3
        async with httpx.AsyncClient(timeout=60, trust_env=False) as http:
            played = await asyncio.gather(*(customer(http, n) for n in range(4 * rate)))
        connections = ask(stack, "SELECT count(*) FROM pg_stat_activity WHERE datname IS NOT NULL")
        return [seconds for each in played for seconds in each], connections

    voice = {"STILLHERE_MODEL_VOICE": options.voice}
    with ModelServer(answer) as server, Stack(UNLIMITED | server.environment | voice) as stack:
        Orders(stack, talking.ORDERS, talking.FIRST_ORDER)
        asyncio.run(arrive(stack, 5))  # each worker loads the model's library at its first turn
        for rate in options.rates:
            seconds, connections = asyncio.run(arrive(stack, rate))
            print(
                f"{rate} turns/s: p50 {median(seconds):.2f} s, p95 {percentile(seconds, 95):.2f} s, "
                f"{connections} connections"
            )


def recovery(options: argparse.Namespace) -> None:
    """The worker is struck inside a step, and another is up."""
    with Stack(UNLIMITED) as stack:
        Orders(stack, talking.ORDERS, talking.FIRST_ORDER)
        for blow, times in ((signal.SIGKILL, 10), (signal.SIGSTOP, 3)):
            seconds = []
            for text in talking.messages(chance, times):
                wait_for(lambda: "2 running" in stack.run("doctor", check=False).stdout, "both workers")
                customer = Customer(stack.url)
                with stalled_shop(stack.database_url) as worker_of:
                    customer.sends(text)
                    os.kill(worker := worker_of(customer.id), blow)
                    began = time.perf_counter()
                customer.waits()
                seconds.append(time.perf_counter() - began)
                os.kill(worker, signal.SIGCONT) if blow == signal.SIGSTOP else None
            print(f"{blow.name}: median {median(seconds):.2f} s, slowest of {times} {max(seconds):.2f} s")


def sockets(options: argparse.Namespace) -> None:
    count, commits = 5000, "SELECT xact_commit FROM pg_stat_database WHERE datname = current_database()"
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)

    async def idle(stack: Stack) -> None:
        async def open_some(how_many: int) -> list:
            return [await talking.open_socket(http, stack.url) for _ in range(how_many)]

        async def standing() -> tuple[float, float]:
            await asyncio.sleep(11)  # PostgreSQL's counters lag
            before = ask(stack, commits)
            await asyncio.sleep(10)
            return megabytes(stack.pids("web")), (ask(stack, commits) - before) / 10

        async with httpx.AsyncClient(timeout=60, trust_env=False) as http:
            held = await asyncio.gather(*(open_some(5) for _ in range(8)))
            few = await standing()
            held += await asyncio.gather(*(open_some(count // 8) for _ in range(8)))
            many = await standing()
        assert all(socket.close_code is None for some in held for socket in some)
        print(f"{1000 * (many[0] - few[0]) / count:.0f} kB for each of {count:,} more sockets")
        print(f"Transactions a second while idle: {few[1]:.0f} with 40 sockets, and {many[1]:.0f} with them")

    with Stack(UNLIMITED, ["--workers", "1"]) as stack:
        asyncio.run(idle(stack))


def million(options: argparse.Namespace) -> None:
    """Two installations take turns, so that a busy moment of the machine falls on both."""
    with Stack(UNLIMITED, ["--workers", "1"]) as empty, Stack(UNLIMITED, ["--workers", "1"]) as full:
        populate(full, 1_000_000, 100_000)
        figures = {stack: ([], []) for stack in (empty, full)}
        for stack in figures:
            Orders(stack, talking.ORDERS, talking.FIRST_ORDER)
            turns(stack, 3)
        for stack, (turn_times, sweep_times) in [*figures.items()] * 3:
            turn_times += turns(stack, 5)
            sweep_times.append(float(stack.run("shell", "-v0", "-c", TIME_SWEEPS).stdout))
        for name, (turn_times, sweep_times) in zip(("Empty", "Full"), figures.values(), strict=True):
            print(
                f"{name}: turn {1000 * median(turn_times):.1f} ms, sweep {1000 * median(sweep_times):.1f} ms"
            )


def memory(options: argparse.Namespace) -> None:
    with Stack(UNLIMITED, ["--workers", "1"]) as stack:
        Orders(stack, talking.ORDERS, talking.FIRST_ORDER)
        up = psutil.Process(stack.process.pid)
        for fifth in range(1, 6):
            turns(stack, options.turns // 5 // talking.TURNS, at_once=4)
            everything = megabytes([up.pid, *(child.pid for child in up.children(recursive=True))])
            ours = ", ".join(
                f"{role} {megabytes(stack.pids(role)):.0f}" for role in ("worker", "web", "scheduler")
            )
            print(f"After {fifth * options.turns // 5:,} turns: {everything:.0f} MB ({ours})", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (model, recovery, sockets, million, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--rates", type=int, nargs="+", default=[5, 10, 15, 30], help="for model")
    parser.add_argument("--voice", choices=["on", "off"], default="on", help="for model")
    parser.add_argument("--turns", type=int, default=50_000, help="for memory")
    options = parser.parse_args()
    parts[options.part](options)
