import signal
import subprocess

import pytest

from config.local.addresses import free_port
from config.local.product import STILLHERE
from tests.stack import Stack

pytestmark = pytest.mark.usefixtures("processes")


def test_a_refund_in_the_terminal_goes_on_after_ctrl_c_and_needs_no_server():
    stack = Stack()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    # A shell starts its background jobs, which the tests may be, deaf to Ctrl-C.
    pipes["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen([*STILLHERE, "chat"], env=stack.env | {"PYTHONUNBUFFERED": "1"}, **pipes) as first:
        print(
            "my name is Ada\nrefund everything in order D1001, it broke. demo@example.com\nyes",
            file=first.stdin,
            flush=True,
        )
        assert any("needs approval" in line for line in first.stdout)
        first.send_signal(signal.SIGINT)
        first.wait(60)

    second = stack.run(
        "chat", input="/approve\n/approve\nwhat's my name?\nwhere is my refund for D1001?\n"
    ).stdout

    assert (
        second.index("needs approval") < second.index("has been issued") < second.index("Nothing is waiting")
    )
    assert "Your name is Ada" in second and "R1" in second.rpartition("Your name")[2]
    assert b"Ada" not in (stack.home / "chat.sqlite").read_bytes()
    stack.close()


def test_doctor_names_what_is_down_and_how_to_mend_it():
    stack = Stack({"STILLHERE_MODEL": "any", "OPENAI_BASE_URL": f"http://127.0.0.1:{free_port()}/v1"})

    done = stack.run("doctor", check=False)

    faults = [line.split()[0] for line in done.stdout.splitlines() if "FAULT" in line]
    assert (done.returncode, faults) == (1, ["Database", "Broker", "Model"])
    assert "bin/start" in done.stdout and "OPENAI_BASE_URL" in done.stdout
    stack.close()
