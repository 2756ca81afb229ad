"""Each name that the first release gave its users, as listed in fixtures/, still stands for something."""

from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import pytest
from django.conf import settings
from django.core.management import get_commands

from agent.wording import REPLIES
from chat.console.reports.admin.wording import replies
from config.celery import app

ROOT = Path(__file__).parents[2]
TASKS = {
    "advance",
    "fire_timer",
    "run_job",
    "send_webhook",
    "shop.imports.tasks.process_upload",
    "shop.imports.tasks.discard_abandoned_uploads",
}
NAMES = [
    # What its manual says to change, implement or run. The tutorial's are in tests/test_tutorial.py.
    *(f"config.ports:{name}" for name in ("for_shop", "for_staff", "shop", "model", "understander", "mail")),
    "agent.flows.credit.v1:FLOW",
    "agent.flows.credit.v2:FLOW",
    "agent.ports:Ports.tuned",
    "agent.ports.knowledge:Knowledge",
    "agent.ports.shop:Shop",
    "shop.remote:RemoteShop",
    "shop.remote.server:main",
    "config.asgi:application",
    "config.cli:main",
]


def listed(name):
    return [
        line.split()[0] for line in (ROOT / "tests/released/fixtures" / name).read_text("utf-8").splitlines()
    ]


@pytest.fixture(scope="module")
def missing_modules():
    missing = []
    for name in listed("modules.txt"):
        try:
            import_module(name)
        except ImportError:
            missing.append(name)
    return set(missing)


def test_every_module_imports(missing_modules):
    assert missing_modules == set(), "Add them to config/moved.py"


@pytest.mark.parametrize("name", NAMES)
def test_a_documented_name_is_there(name):
    assert resolve_name(name)


def test_every_command_is_there():
    assert set(listed("commands.txt")) <= set(get_commands())


def test_every_variable_is_read():
    readers = [*ROOT.glob("config/settings/*.py"), ROOT / "config/home.py", ROOT / "docker-compose.yml"]
    source = "".join(path.read_text("utf-8") for path in readers)

    assert [name for name in listed("variables.txt") if name not in source] == []
    assert {"agent.flows.credit.v1", "agent.flows.credit.v2"} <= set(settings.STILLHERE_FLOWS)


def test_a_task_that_it_queued_finds_a_worker():
    app.loader.import_default_modules()

    assert set(app.tasks) >= TASKS


def test_an_owners_wording_finds_its_reply(missing_modules):
    carried = import_module("chat.console.reports.migrations.0002_carry_wordings").CARRIED
    declared = {*replies(), *(reply.key for reply in REPLIES)}  # with every module imported

    lost = {key for key in listed("replies.txt") if carried.get(key, key) not in declared}

    assert lost == set(), "Keep a reply's words, or carry its wordings over in a migration"
