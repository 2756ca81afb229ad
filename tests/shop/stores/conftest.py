from contextlib import ExitStack

import pytest

from tests.chat.conftest import checkpoint_tables, database, operator, supervisor  # noqa: F401
from tests.shop.stores import STAND_INS
from tests.shop.stores.connecting import connect


@pytest.fixture(params=STAND_INS)
def platform(request):
    return request.param


@pytest.fixture
def open_store(platform, settings):
    """Gives the stand-in, and the shop port that is connected to it."""
    with ExitStack() as servers:
        yield lambda *orders, **more: connect(servers, settings, platform, orders, **more)
