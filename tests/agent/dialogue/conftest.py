"""The dialogues run on LangGraph's in-memory and SQLite checkpointers, or on those of `--checkpointer`."""

from contextlib import ExitStack, nullcontext

import pytest
from langgraph.checkpoint.sqlite import SqliteSaver

from tests.agent import talk


def pytest_generate_tests(metafunc):
    metafunc.parametrize(
        "checkpointer", metafunc.config.getoption("checkpointer") or ["memory", "sqlite"], indirect=True
    )


def pytest_collection_modifyitems(config, items):
    """A checkpointer cannot tell one language from another, so SQLite gets one for each understander."""

    def adds_nothing(item):
        params = item.callspec.params if hasattr(item, "callspec") else {}
        return params.get("checkpointer") == "sqlite" and params.get("ann") in ("en-local", "zh-model")

    items[:] = [item for item in items if not adds_nothing(item)]


@pytest.fixture(autouse=True)
def checkpointer(request, monkeypatch):
    with ExitStack() as cleanup:
        if request.param != "memory":
            saver = cleanup.enter_context(opened(request.param))
            getattr(saver, "setup", nullcontext)()
            monkeypatch.setattr(talk.Customer, "checkpointer", saver)
        yield


def opened(name):
    if name.startswith("mongodb"):
        from langgraph.checkpoint.mongodb import MongoDBSaver

        return MongoDBSaver.from_conn_string(name, db_name="stillhere_tests")
    if name.startswith("redis"):
        from langgraph.checkpoint.redis import RedisSaver

        return RedisSaver.from_conn_string(name)
    return SqliteSaver.from_conn_string(":memory:")
