import subprocess
import sys

import pytest

from config.errors import CannotRun
from config.home import Home
from config.local import record, supervisor
from config.local.part import Part
from config.local.supervisor import Supervisor
from tests.waiting import wait_for

pytestmark = pytest.mark.usefixtures("processes")


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path)


@pytest.fixture
def stranger():
    with subprocess.Popen(["sleep", "600"]) as process:
        yield process
        process.kill()


def test_a_killed_part_is_started_again_at_once_however_often(home, capsys):
    part = Part("worker", ["sleep", "600"], None)
    with Supervisor(home) as running:
        running.start(part)
        for _ in range(6):
            killed = part.process
            killed.kill()
            running.wait_until(lambda killed=killed: part.process is not killed)

        assert [entry["pid"] for entry in record.running(home)["processes"]] == [part.process.pid]

    assert capsys.readouterr().out == "worker was ended by signal 9; starting it again.\n" * 6
    assert part.has_ended()


def test_a_part_that_keeps_failing_is_held_back_and_then_ends_the_start_with_its_last_words(home, capsys):
    part = Part("web", [sys.executable, "-c", "raise SystemExit('no such flow')"], home.path / "web.log")

    with Supervisor(home) as running, pytest.raises(CannotRun, match=r"web cannot start.*no such flow"):
        running.start(part)
        running.wait_until(lambda: False)

    waits = [line.rpartition("again")[2] for line in capsys.readouterr().out.splitlines()]
    assert waits == [".", " in 0.5 s.", " in 1 s.", " in 2 s."]


def test_a_part_that_will_not_stop_is_killed(home, monkeypatch):
    monkeypatch.setattr(supervisor, "GRACE", 0.1)
    part = Part("worker", ["sh", "-c", "trap '' TERM; echo deaf; exec sleep 600"], home.path / "worker.log")

    with Supervisor(home) as running:
        running.start(part)
        wait_for(part.log.read_text, "it to ignore SIGTERM")

    assert part.process.returncode == -9


def test_the_orphans_of_a_killed_supervisor_are_ended_by_the_next(home, stranger):
    record.write(home, {"processes": [record.entry("web", stranger.pid)]})

    with Supervisor(home):
        assert stranger.wait(10) == -9


def test_a_stranger_that_now_has_an_orphans_pid_is_left_alone(home, stranger):
    orphan = record.entry("web", stranger.pid)
    record.write(home, {"processes": [{**orphan, "born": orphan["born"] - 3600}]})

    with Supervisor(home):
        assert stranger.poll() is None
