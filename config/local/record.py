"""What a running `up` writes down, for `status` and for the `up` that follows a crash."""

import json
import time
from contextlib import suppress
from typing import Any, TypedDict

import psutil

from config.errors import CannotRun
from config.home import Home, write_privately


class NothingRuns(CannotRun):
    def __init__(self, home: Home) -> None:
        super().__init__(f"Nothing is running in {home.path}. Start it with bin/start or `stillhere up`.")


class Entry(TypedDict):
    role: str
    pid: int
    # A pid alone may be a stranger's by now.
    born: float


def entry(role: str, pid: int) -> Entry:
    try:
        born = psutil.Process(pid).create_time()
    except psutil.Error:
        born = 0
    return {"role": role, "pid": pid, "born": born}


def write(home: Home, record: dict[str, Any]) -> None:
    write_privately(home.folder("run") / "up.json", json.dumps(record))


def read(home: Home) -> dict[str, Any]:
    try:
        return json.loads((home.path / "run" / "up.json").read_text())
    except (FileNotFoundError, ValueError):
        return {}


def erase(home: Home) -> None:
    (home.path / "run" / "up.json").unlink(missing_ok=True)


def running(home: Home) -> dict[str, Any]:
    """The record of the `up` that runs in this home, with its live parts. Empty when none runs."""
    record = read(home)
    if not record or not living(record["up"]):
        return {}
    return {**record, "processes": [entry for entry in record["processes"] if living(entry)]}


def living(entry: Entry) -> psutil.Process | None:
    with suppress(psutil.Error):
        process = psutil.Process(entry["pid"])
        # The time of birth is worked out from the system's clock, which is corrected now and then.
        if abs(process.create_time() - entry["born"]) < 3 and is_alive(process):
            return process
    return None


def is_alive(process: psutil.Process) -> bool:
    try:
        # In a container with no init, a killed orphan stays a zombie for good. A killed process looks like
        # one while its other threads are still ending, and holds its ports until then.
        return process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
    except psutil.Error:
        return False


def kill(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
    deadline = time.monotonic() + 5
    while any(map(is_alive, processes)) and time.monotonic() < deadline:
        time.sleep(0.01)
