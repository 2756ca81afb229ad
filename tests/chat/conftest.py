import pytest

from chat.console.reports import lessons
from chat.models.secrets import digest_key
from chat.runtime import checkpoints
from chat.runtime.flows import flows
from chat.runtime.valkey import valkey
from config import ports
from tests.chat.console.client import Teammate
from tests.chat.in_process import Customer, Operator
from tests.chat.mortal import Mortals
from tests.shop.records import a_line, an_order, store


@pytest.fixture(scope="session")
def checkpoint_tables(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        checkpoints.setup()
    yield
    checkpoints.pool().close()


@pytest.fixture(scope="session")
def mortals(checkpoint_tables):
    forks = Mortals()
    yield forks
    forks.close()


@pytest.fixture
def database(checkpoint_tables, transactional_db, settings, monkeypatch):
    ports.understander()  # it is kept, so it must learn the usual flows before a test deploys others
    settings.STILLHERE_IDENTITY_SECRET = "a secret that is long enough for HS256"
    digest_key.cache_clear()
    digest_key()
    valkey().flushdb()
    monkeypatch.setattr(lessons, "FRESH_SECONDS", 0)
    yield
    lessons.examples, lessons._wordings, lessons._version = {}, {}, None


@pytest.fixture
def orders(database):
    store(
        [
            an_order("1042"),
            an_order("1043", status="shipped"),
            an_order("1044", lines=[a_line("Mug", "30.00")]),
            an_order("1045", lines=[a_line("Teapot", "30.00")]),
        ]
    )


@pytest.fixture
def deploy(settings, orders):
    def install(*modules):
        settings.STILLHERE_FLOWS = modules
        flows.cache_clear()

    yield install
    flows.cache_clear()


@pytest.fixture
def customer(orders):
    return Customer()


@pytest.fixture
def operator(database):
    return Operator()


@pytest.fixture
def agent(database):
    return Teammate("Mia", "agent")


@pytest.fixture
def supervisor(database):
    return Teammate("Sam", "supervisor")


@pytest.fixture
def viewer(database):
    return Teammate("Val", "viewer")
