"""Talk to a flow or an agent of your own in a test, with no server. docs/stillhere.md shows how.

A test module or conftest.py turns it on with `pytest_plugins = ["stillhere.testing"]`.
"""

from collections.abc import Callable
from functools import partial

import pytest

from stillhere.testing.customer import Customer, StepFailed
from stillhere.testing.operator import Operator

__all__ = ["Customer", "Operator", "StepFailed", "talk_to"]


@pytest.fixture(params=["undisturbed", "killed"])
def talk_to(request: pytest.FixtureRequest) -> Callable[..., Customer]:
    """Makes a `Customer`. The test runs twice, and the second time each turn is killed at every step."""
    return partial(Customer, killed=request.param == "killed")
