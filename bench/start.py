"""How long a second `stillhere up` takes to be ready, with two workers: `python -m bench.start`."""

import statistics
import time

from tests.stack import Stack

STARTS = 5


def seconds_to_restart(stack: Stack) -> float:
    stack.stop()
    began = time.perf_counter()
    stack.start()
    return time.perf_counter() - began


def main() -> None:
    with Stack() as stack:
        seconds = [seconds_to_restart(stack) for _ in range(STARTS)]
    print(f"Ready in {statistics.median(seconds):.1f} s (median of {STARTS}; slowest {max(seconds):.1f} s)")


if __name__ == "__main__":
    main()
