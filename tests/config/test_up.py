import os
import re
import signal
import socket
import sys

import httpx
import psutil
import psycopg
import pytest

from config.local.record import is_alive, kill
from tests.stack import Stack
from tests.waiting import wait_for

pytestmark = pytest.mark.usefixtures("processes")

ROLES = ["postgres", "scheduler", "valkey", "web", "worker"]


@pytest.fixture(scope="module")
def own():
    with Stack(args=["--workers", "1", "--no-demo"], home_name="my home") as stack:
        yield stack


def can_sign_in(stack, password):
    with httpx.Client(base_url=stack.url, trust_env=False, timeout=30) as client:
        token = client.get("/admin/login/").cookies["csrftoken"]
        form = {"username": "admin", "password": password, "csrfmiddlewaretoken": token}
        return client.post("/admin/login/", data=form).status_code == 302


def count_products(stack):
    with psycopg.connect(stack.database_url) as connection:
        return connection.execute("SELECT count(*) FROM shop_product").fetchone()[0]


def family(stack):
    return psutil.Process(stack.process.pid).children(recursive=True)


def test_the_first_start_shows_where_to_go_and_a_password_that_works(stack):
    assert f"{stack.url}/\n" in stack.output
    assert f"{stack.url}/admin/\n" in stack.output
    assert can_sign_in(stack, stack.admin_password)
    assert not (stack.home / "secrets" / "first-password").exists()


def test_status_names_every_process(stack):
    status = stack.status()

    assert status["url"] == stack.url
    assert sorted(process["role"] for process in status["processes"]) == [*ROLES, "worker"]
    assert {psutil.Process(process["pid"]).ppid() for process in status["processes"]} == {stack.process.pid}


def test_the_demo_is_loaded(stack):
    assert count_products(stack) > 0


def test_with_no_demo_the_shop_is_empty(own):
    assert count_products(own) == 0


def test_a_second_up_in_one_home_gets_one_line_and_harms_nothing(own):
    before = own.status()

    done = own.run("up", "--port", own.port, check=False)

    assert done.returncode == 1
    assert re.fullmatch("stillhere: Stillhere is already running in .+\n", done.stderr)
    assert own.status() == before


def test_a_busy_port_gets_one_line():
    stack = Stack()
    with socket.create_server(("127.0.0.1", stack.port)):
        done = stack.run("up", "--port", stack.port, check=False)
    stack.close()

    assert done.returncode == 1
    assert done.stderr == f"stillhere: Port {stack.port} is already in use. Choose another with --port.\n"


def test_every_part_that_is_killed_comes_back_at_the_same_address(own):
    before = own.status()

    for role in ROLES:
        [killed] = own.pids(role)
        os.kill(killed, signal.SIGKILL)
        wait_for(lambda role=role, killed=killed: set(own.pids(role)) - {killed}, f"a new {role}")
    own.wait_ready()

    after = own.status()
    assert (after["database_url"], after["redis_url"]) == (before["database_url"], before["redis_url"])
    assert sorted(process["role"] for process in after["processes"]) == ROLES


def test_after_a_kill_of_everything_it_starts_again_with_no_network_and_no_new_password(own):
    own.process.send_signal(signal.SIGSTOP)  # or it would restart the first part to go
    kill([*family(own), psutil.Process(own.process.pid)])
    own.process.wait()
    assert "Nothing is running" in own.run("status", check=False).stderr

    with socket.create_server(("127.0.0.1", 0)) as proxy:
        proxy.setblocking(False)
        url = f"http://127.0.0.1:{proxy.getsockname()[1]}"
        with pytest.MonkeyPatch.context() as patch:
            for name in ("http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"):
                patch.setitem(own.env, name, url)
            own.start()
        with pytest.raises(BlockingIOError):
            proxy.accept()

    assert "Password" not in own.output
    assert can_sign_in(own, own.admin_password)


def test_a_password_outlives_an_interrupted_first_start_and_ctrl_c_stops_only_its_own_home(own):
    stack = Stack(args=["--workers", "1", "--no-demo"])
    try:
        stack.launch()
        wait_for(lambda: stack.pids("scheduler"), "the operator to exist and the parts to start", timeout=240)
        orphans = family(stack)
        stack.process.kill()
        stack.process.wait()
        assert "Password" not in stack.output
        if sys.platform == "linux":
            wait_for(lambda: not any(map(is_alive, orphans)), "the orphans to end")

        stack.start()
        assert not any(map(is_alive, orphans))
        assert can_sign_in(stack, stack.admin_password)
        assert not can_sign_in(own, stack.admin_password)

        processes = family(stack)
        stack.process.send_signal(signal.SIGINT)
        assert stack.process.wait(60) == 0
        assert not any(map(is_alive, processes))
        assert can_sign_in(own, own.admin_password)
    finally:
        stack.close()
