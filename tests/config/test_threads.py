from threading import Event
from types import SimpleNamespace

import pytest
from kombu.asynchronous import Hub

from config import threads
from tests.waiting import wait_for


@pytest.fixture
def worker():
    pool, loop, released = threads.Threads(5), Hub(), Event()
    pool.register_with_event_loop(loop)

    def take():
        return pool.on_apply(released.wait, (), {}, callback=lambda result: None)

    yield SimpleNamespace(pool=pool, loop=loop, take=take, release=released.set)
    released.set()
    pool.on_stop()
    loop.close()


def test_the_end_of_a_task_wakes_the_loop_that_takes_the_next(worker):
    worker.take()
    assert not worker.loop._ready

    worker.release()

    wait_for(lambda: worker.loop._ready, "the loop to be woken")


def test_each_task_that_turns_out_to_wait_makes_room_for_another_up_to_the_limit(worker, monkeypatch):
    monkeypatch.setattr(threads, "QUICK_SECONDS", 600)
    worker.take()
    assert worker.pool.num_processes == threads.AT_ONCE

    monkeypatch.setattr(threads, "QUICK_SECONDS", 0)
    assert worker.pool.num_processes == threads.AT_ONCE + 1
    for _ in range(4):
        worker.take()
    assert worker.pool.num_processes == 5


@pytest.mark.parametrize("name", ["STILLHERE_MODEL", "STILLHERE_SHOP_URL", "STILLHERE_PORTS"])
def test_with_something_remote_to_wait_for_every_thread_is_used(worker, settings, name):
    setattr(settings, name, "elsewhere")

    assert worker.pool.num_processes == 5
