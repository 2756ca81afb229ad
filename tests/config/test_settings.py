import base64
import json
import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from config.home import Home
from config.local import record
from config.settings.formats import CheckedEnv
from tests.stack import Stack

ROOT = Path(__file__).parents[2]


@pytest.fixture
def idle(processes):
    """An installation in which nothing runs."""
    stack = Stack()
    del stack.env["STILLHERE_ENV_FILE"]
    yield stack
    stack.close()


def settings_of(stack, *names):
    script = f"import json, config.settings as s; print(json.dumps([getattr(s, n) for n in {names}]))"
    env = {**stack.env, "PYTHONPATH": str(ROOT)}
    return json.loads(subprocess.check_output([sys.executable, "-c", script], cwd=stack.folder, env=env))


def test_secrets_are_made_once_for_each_home(idle):
    secret, keys = settings_of(idle, "SECRET_KEY", "STILLHERE_KEYS")

    assert len(secret) >= 50
    assert [len(base64.urlsafe_b64decode(key)) for key in keys] == [32]
    assert settings_of(idle, "SECRET_KEY", "STILLHERE_KEYS") == [secret, keys]

    idle.env["STILLHERE_HOME"] += "-other"
    other_secret, other_keys = settings_of(idle, "SECRET_KEY", "STILLHERE_KEYS")
    assert other_secret != secret and other_keys != keys


def test_given_secrets_are_used_and_nothing_is_written(idle):
    keys = [base64.urlsafe_b64encode(bytes([number]) * 32).decode() for number in (1, 2)]
    idle.env |= {"STILLHERE_SECRET_KEY": "$not-a-variable", "STILLHERE_KEYS": ", ".join(keys)}

    assert settings_of(idle, "SECRET_KEY", "STILLHERE_KEYS") == ["$not-a-variable", keys]
    assert not idle.home.exists()


def test_the_environment_wins_over_the_env_file_which_wins_over_the_home(idle):
    servers = {"database_url": "postgresql://127.0.0.1:2/home", "redis_url": "redis://127.0.0.1:2/0"}
    record.write(Home(idle.home), {**servers, "up": record.entry("up", os.getpid()), "processes": []})
    lines = ["STILLHERE_SHOP_NAME=Tea & 茶", "STILLHERE_CURRENCY=EUR", "REDIS_URL=redis://127.0.0.1:3/0"]
    (idle.folder / ".env").write_text("\r\n".join(lines), encoding="utf-8-sig")
    idle.env["STILLHERE_CURRENCY"] = "CNY"

    assert settings_of(idle, "STILLHERE_SHOP_NAME", "STILLHERE_CURRENCY", "REDIS_URL", "DATABASE_URL") == [
        "Tea & 茶",
        "CNY",
        "redis://127.0.0.1:3/0",
        "postgresql://127.0.0.1:2/home",
    ]


def test_an_empty_variable_counts_as_unset(monkeypatch):
    monkeypatch.setenv("STILLHERE_RATE_LIMITS", "")

    assert CheckedEnv().bool("STILLHERE_RATE_LIMITS", True) is True


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://root:hunter2@localhost/shop"),
        ("DATABASE_URL", "postgres://root:hunter2@localhost:port/shop"),
        ("REDIS_URL", "localhost:6379"),
        ("EMAIL_URL", "mail.example.com"),
        ("STILLHERE_KEYS", "hunter2"),
        ("STILLHERE_MODEL_OPTIONS", "{'temperature': 0}"),
        ("STILLHERE_PUBLIC_URL", "help.example.com"),
        ("STILLHERE_RATE_LIMITS", "of"),
        ("STILLHERE_REFUND_AUTO_LIMIT", "$50"),
        ("STILLHERE_REFUND_AUTO_LIMIT", "NaN"),
        ("STILLHERE_FOREIGN_AUTO_LIMITS", "JPY=7,000"),
        ("STILLHERE_FOREIGN_AUTO_LIMITS", "EUR=4,EUR=5"),
        ("STILLHERE_RETURN_DAYS", "thirty"),
        ("STILLHERE_TIME_ZONE", "Mars/Olympus"),
        ("STILLHERE_TRUSTED_PROXIES", "nginx"),
        ("STILLHERE_WORKER_THREADS", "0"),
    ],
)
def test_a_malformed_setting_gets_one_line_that_names_it(idle, name, value):
    idle.env[name] = value

    done = idle.run("check", check=False)

    assert done.returncode == 1
    assert re.fullmatch(f"stillhere: {name} must be .+\n", done.stderr)
    assert "hunter2" not in done.stderr


def test_a_home_that_cannot_be_made_gets_one_line(idle):
    idle.home.write_text("a file is in the way")

    assert re.fullmatch("stillhere: Cannot use .+ STILLHERE_HOME.\n", idle.run("check", check=False).stderr)


def test_a_command_that_needs_no_database_works_with_nothing_running(idle):
    assert "no issues" in idle.run("check").stdout


@pytest.mark.parametrize("command", ["status", "worker", "migrate"])
def test_a_command_that_needs_the_servers_says_that_nothing_is_running(idle, command):
    done = idle.run(command, check=False)

    assert done.returncode == 1
    assert re.fullmatch("stillhere: Nothing is running in .+\n", done.stderr)


@pytest.mark.parametrize(
    ("command", "name", "url"),
    [
        ("up", "DATABASE_URL", "postgres://me:hunter2@127.0.0.1:{port}/shop"),
        ("up", "REDIS_URL", "redis://:hunter2@127.0.0.1:{port}/0"),
        ("migrate", "DATABASE_URL", "postgres://me:hunter2@127.0.0.1:{port}/shop"),
    ],
)
def test_an_unreachable_server_gets_one_line(idle, command, name, url):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        idle.env[name] = url.format(port=not_listening.getsockname()[1])

        done = idle.run(command, *(["--port", idle.port] if command == "up" else []), check=False)

    assert done.returncode == 1
    assert re.fullmatch(f"stillhere: .*{name}.*\n", done.stderr)
    assert "hunter2" not in done.stderr


def test_the_example_file_lists_every_setting():
    source = "".join(path.read_text() for path in (ROOT / "config" / "settings").glob("*.py"))
    read = set(re.findall(r'env\.\w+\(\s*"([A-Z_]+)"', source))

    listed = set(re.findall(r"^# ([A-Z_]+)=", (ROOT / ".env.example").read_text(), re.MULTILINE))

    composed = set(re.findall(r"\$\{(\w+)", (ROOT / "docker-compose.yml").read_text()))

    assert listed == read | composed | {"STILLHERE_HOME", "STILLHERE_CACHE"}
