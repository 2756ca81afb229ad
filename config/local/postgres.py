"""A private PostgreSQL: loopback only, with a generated password."""

import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from config.errors import CannotRun
from config.home import Home

from . import record
from .account import as_server_account, hand_over, is_root
from .addresses import LOOPBACK, private_address
from .part import Part

URL = "postgresql://stillhere:{password}@{address}/stillhere"


def postgres(home: Home, programs: Path, connections: int) -> tuple[Part, str]:
    data = home.path / "postgres"
    if data.exists() and not home.secret("postgres-url"):
        raise CannotRun(f"The password of {data} is gone. Restore {home.path / 'secrets'} from a backup.")
    url = private_address(home, "postgres", URL)
    if not data.exists():
        _create(home, programs, str(url.password)).rename(data)
    hand_over(data)
    settings = {
        "listen_addresses": LOOPBACK,
        "port": url.port,
        # A socket's path may be 100 bytes at most, and a home's may be longer.
        "unix_socket_directories": "",
        "max_connections": connections,
        # A failed statement, or the row that it broke on, may hold a customer's words.
        "log_min_error_statement": "panic",
        "log_error_verbosity": "terse",
    }
    part = Part(
        "postgres",
        [programs / "postgres", *(f"--{name}={value}" for name, value in settings.items())],
        home.folder("logs") / "postgres.log",
        _options(data),
        stop_signal=signal.SIGINT,
        kill_signal=signal.SIGQUIT,
        before_start=lambda: _clear_remains(data),
    )
    return part, url.geturl()


def _options(data: Path) -> dict[str, Any]:
    # `nobody` may not walk down to a folder inside root's home, but it may be started in one. Linux's
    # /proc/self/cwd then names that folder without the walk, and the home can stay closed.
    path = "/proc/self/cwd" if is_root() and sys.platform == "linux" else str(data)
    return {"cwd": data, "env": {"PGDATA": path, "LC_ALL": "C", "TZ": "UTC"}, **as_server_account()}


def _create(home: Home, programs: Path, password: str) -> Path:
    """Made under another name, so that an interrupted start leaves no half of a database."""
    _clear_remains(home.path / "postgres.new")
    shutil.rmtree(home.path / "postgres.new", ignore_errors=True)
    data = home.folder("postgres.new")
    hand_over(data)
    locale = ["--encoding=UTF8", "--locale=C", "--locale-provider=builtin", "--builtin-locale=C.UTF-8"]
    _run(data, [programs / "initdb", "--username=stillhere", "--auth=reject", *locale])
    _run(
        data,
        [programs / "postgres", "--single", "--exit_on_error=on", "postgres"],
        f"ALTER ROLE stillhere PASSWORD '{password}'\nCREATE DATABASE stillhere\n",
    )
    (data / "pg_hba.conf").write_text(f"host all all {LOOPBACK}/32 scram-sha-256\n")
    return data


def _run(data: Path, command: list[str | Path], statements: str = "") -> None:
    done = subprocess.run(command, input=statements, capture_output=True, text=True, **_options(data))
    if done.returncode:
        raise CannotRun(f"Could not create the database in {data.parent}: {' '.join(done.stderr.split())}")


def _clear_remains(data: Path) -> None:
    """A killed server leaves its backends and its pid file, and either would keep a new one from starting."""
    record.kill([process for process in psutil.process_iter() if _works_in(process, data)])
    with suppress(FileNotFoundError, ValueError, psutil.Error):
        owner = psutil.Process(int((data / "postmaster.pid").read_text().partition("\n")[0]))
        if record.is_alive(owner) and owner.name() == "postgres" and _may_work_in(owner, data):
            return
    (data / "postmaster.pid").unlink(missing_ok=True)


def _works_in(process: psutil.Process, data: Path) -> bool:
    try:
        return process.name() == "postgres" and Path(process.cwd()) == data
    except psutil.Error:
        return False


def _may_work_in(process: psutil.Process, data: Path) -> bool:
    try:
        return Path(process.cwd()) == data
    except psutil.AccessDenied:
        return process.uids().real == data.stat().st_uid
