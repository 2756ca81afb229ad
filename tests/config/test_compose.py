"""docker-compose.yml without Docker: its commands and its environment, run as processes on this machine."""

import os
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psycopg
import pytest
import yaml

from config.home import Home, cache_path
from config.local.addresses import free_port
from config.local.product import is_ready
from config.local.servers import start_servers
from config.local.supervisor import Supervisor
from tests.environment import without_settings
from tests.waiting import wait_for

SERVICES = yaml.safe_load((Path(__file__).parents[2] / "docker-compose.yml").read_text())["services"]


class Containers:
    """Puts this machine's folders, ports and servers in place of the file's."""

    def __init__(self, folder, installed, servers):
        self.folder, self.installed, self.port = folder, installed, free_port()
        self.stand_ins = {
            "postgres:5432": f"127.0.0.1:{urlsplit(servers.database_url).port}",
            "valkey:6379": urlsplit(servers.redis_url).netloc,
            "/passwords": str(folder / "passwords"),
            "/data": str(folder / "data"),
            "/extra": str(folder / "extra"),
            "/cache": str(cache_path()),
            "0.0.0.0": "127.0.0.1",
            "8000": str(self.port),
            "$$": "$",
        }
        (folder / "passwords").mkdir()

    def here(self, text):
        while (plain := re.sub(r"\$\{\w+:-([^${}]*)\}", r"\1", text)) != text:
            text = plain
        text = re.sub(r"\$\{\w+:\+.*\}", "", text)  # for when a variable is set
        return re.sub("|".join(map(re.escape, self.stand_ins)), lambda found: self.stand_ins[found[0]], text)

    def start(self, name, command=None, **options):
        env = without_settings(os.environ)
        env |= {key: self.here(value) for key, value in SERVICES[name]["environment"].items()}
        env["PYTHONPATH"] = f"{self.installed}:{env.get('PYTHONPATH', '')}"
        env["PATH"] = f"{self.folder}:{self.installed / 'bin'}:{Path(sys.executable).parent}:{env['PATH']}"
        words = [self.here(word) for word in command or SERVICES[name]["command"]]
        return subprocess.Popen(words, env=env, cwd=self.folder, text=True, **options)

    def is_healthy(self, name):
        return self.start(name, SERVICES[name]["healthcheck"]["test"][1:]).wait() == 0

    def postgres_password(self):
        """What the entry point hands to the image's own script, for which a stand-in prints it."""
        script = self.folder / "docker-entrypoint.sh"
        script.write_text('#!/bin/sh\n[ "$1" = postgres ] && cat "$POSTGRES_PASSWORD_FILE"\n')
        script.chmod(0o700)
        command = SERVICES["postgres"]["entrypoint"] + SERVICES["postgres"]["command"].split()
        return self.start("postgres", command, stdout=subprocess.PIPE).communicate()[0]


@pytest.fixture
def containers(tmp_path, installed, monkeypatch):
    for name in ("DATABASE_URL", "REDIS_URL"):
        monkeypatch.delenv(name)
    with Supervisor(Home(tmp_path.resolve() / "servers")) as supervisor:
        servers = start_servers(supervisor, cache_path())
        containers = Containers(tmp_path, installed, servers)
        password = containers.postgres_password()
        assert re.fullmatch("[0-9a-f]{48}", password)
        assert containers.postgres_password() == password
        with psycopg.connect(servers.database_url) as connection:
            connection.execute(f"ALTER ROLE stillhere PASSWORD '{password}'")
        yield containers


def test_the_services_commands_make_a_working_product_with_no_edits(containers):
    twice_at_once = [containers.start("migrate", stdout=subprocess.PIPE) for _ in range(2)]
    printed = "".join(process.communicate()[0] for process in twice_at_once)
    assert [process.returncode for process in twice_at_once] == [0, 0]
    assert printed.count("Password: ") == 1

    url = f"http://localhost:{containers.port}"
    with ExitStack() as running:
        for name in ("web", "scheduler", "worker", "worker"):
            running.callback(running.enter_context(containers.start(name)).kill)
        wait_for(lambda: is_ready(url), "/readyz", timeout=120)
        for name in ("web", "scheduler", "worker"):
            wait_for(lambda name=name: containers.is_healthy(name), f"{name} to be healthy")

        with httpx.Client(base_url=f"{url}/api/v1/conversations", trust_env=False, timeout=30) as client:
            conversation = httpx.post(f"{url}/api/v1/conversations", json={}, trust_env=False).json()
            client.headers["Authorization"] = f"Bearer {conversation['token']}"
            client.post(f"{conversation['id']}/messages", json={"client_id": "1", "text": "I want a refund"})
            [case] = wait_for(lambda: client.get(conversation["id"]).json()["cases"], "a worker to answer")

    assert case["flow"] == "refund"


def test_workers_can_be_scaled_and_only_the_web_is_published():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["web"]
    assert "container_name" not in SERVICES["worker"]
