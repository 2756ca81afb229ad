"""A short chaos run, and the proof that its checker can fail."""

import asyncio

import pytest

from bench.chaos.run import chaos

pytestmark = pytest.mark.usefixtures("processes")


@pytest.fixture(scope="module")
def play():
    with asyncio.Runner() as loop:
        running = chaos(seed=1, slowest=0.1)
        rehearsed = loop.run(running.__aenter__())
        yield (
            lambda slowest=0.1, **how: (
                setattr(rehearsed.world.model, "slowest", slowest) or loop.run(rehearsed.play(**how))
            )
        )
        loop.run(running.__aexit__(None, None, None))


def test_every_kind_of_fault_breaks_no_promise(play):
    outcome = play(turns=90, faults=12, at_once=14)

    assert outcome.damage == []
    assert len(outcome.faults) >= 9


@pytest.mark.parametrize(
    ("safeguard", "how", "promise"),
    [
        (
            "effect-key",
            {"traps": [0, 0.6], "scripts": ["small refund, confirmed in two tabs"], "at_once": 8},
            "P1/P2",
        ),
        ("input-record", {"traps": [0.25, 0], "scripts": ["cancellation"], "at_once": 8}, "P1/P2"),
        ("lock", {"traps": [0, 0], "scripts": ["rejected refund"], "at_once": 6, "slowest": 2}, "P"),
    ],
)
def test_with_a_safeguard_taken_out_the_checker_reports_the_damage(play, safeguard, how, promise):
    # Timing decides whether a play meets the weakness, so it gets a few.
    outcomes = (play(turns=1, faults=0, without=safeguard, **how) for _ in range(4))

    assert any(f"): {promise}" in damage for outcome in outcomes for damage in outcome.damage)
