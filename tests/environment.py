"""A pytest plugin, since Django's settings are read before any conftest.py is.

It gives the run a home of its own, and private servers unless DATABASE_URL and REDIS_URL name others.
"""

import gc
import os
import tempfile
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from config.errors import CannotRun
from config.home import Home, cache_path
from config.local.servers import start_servers
from config.local.supervisor import Supervisor

# Downloads are shared with the developer's own installation. Nothing else is.
SHARED = ("STILLHERE_CACHE", "STILLHERE_ENCODER")


def without_settings(environment):
    ours = ("STILLHERE_", "OPENAI_", "EMAIL_URL")
    kept = {name: value for name, value in environment.items() if name in SHARED or not name.startswith(ours)}
    return {**kept, "STILLHERE_ENV_FILE": os.devnull}


def pytest_addoption(parser):
    parser.addoption(
        "--checkpointer", action="append", help="a mongodb:// or redis:// URL for the dialogue tests"
    )


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    gc.set_threshold(20_000)
    cleanup = ExitStack()
    early_config.add_cleanup(cleanup.close)
    home = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="stillhere-tests-"))).resolve()
    environment = without_settings(os.environ)
    os.environ.clear()
    os.environ.update(environment, STILLHERE_HOME=str(home))
    try:
        servers = start_servers(cleanup.enter_context(Supervisor(Home(home))), cache_path())
    except CannotRun as error:
        raise pytest.UsageError(str(error)) from None
    redis_url = servers.redis_url
    if worker := os.environ.get("PYTEST_XDIST_WORKER"):
        redis_url = urlsplit(redis_url)._replace(path=f"/{int(worker.removeprefix('gw')) + 1}").geturl()
    os.environ.update(DATABASE_URL=servers.database_url, REDIS_URL=redis_url)
