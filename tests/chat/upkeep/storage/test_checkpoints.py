import pickle
from typing import TypedDict

import ormsgpack
import pytest
from langgraph.graph import START, StateGraph
from psycopg.errors import DiskFull

from chat.encryption import Unreadable, key_ring
from chat.models import Input
from chat.runtime import checkpoints, runner
from chat.runtime.checkpoints import EncryptedSaver
from tests.chat.in_process import Customer
from tests.chat.upkeep.storage.looking import dump, sql
from tests.waiting import wait_for


def test_a_turn_takes_as_many_bytes_late_as_early(customer):
    def bytes_of_turns():
        [(before,)] = sql("SELECT coalesce(sum(octet_length(blob)), 0) FROM checkpoint_blobs")
        customer.says(*[f"my name is Ada the {n}th" for n in range(20)])
        return sql("SELECT sum(octet_length(blob)) FROM checkpoint_blobs")[0][0] - before

    _first, early, late = bytes_of_turns(), bytes_of_turns(), bytes_of_turns()

    assert late < 1.3 * early < 20 * 2000


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE checkpoint_blobs SET blob = substring(blob FOR 40) WHERE thread_id = %s",
        "UPDATE checkpoint_blobs SET blob = set_byte(blob, 30, get_byte(blob, 30) # 1) WHERE thread_id = %s",
        "UPDATE checkpoint_blobs SET blob = '' WHERE thread_id = %s",
        "DELETE FROM checkpoint_blobs WHERE thread_id = %s",
        """UPDATE checkpoint_blobs b SET blob = (
            SELECT blob FROM checkpoint_blobs WHERE thread_id <> b.thread_id LIMIT 1) WHERE thread_id = %s""",
    ],
    ids=["cut short", "one bit", "emptied", "missing", "another's"],
)
def test_a_damaged_checkpoint_is_named_and_left_as_it_is(customer, caplog, harm):
    other = Customer()
    for each in (customer, other):
        each.says("my name is Ada")
    sql(harm, f"chat-{customer.id}")
    before = dump()["checkpoints"]

    customer.sends("what's my name?")
    customer.waits_out_the_timers()

    assert f"Cannot read a checkpoint of the thread chat-{customer.id}" in caplog.text
    assert (Input.objects.latest("pk").state, dump()["checkpoints"]) == ("failed", before)
    assert other.says("what's my name?") == "Your name is Ada."


class Mine:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return self.path.touch, ()


def test_loading_a_checkpoint_runs_no_code(tmp_path):
    serde, sprung = checkpoints.Serializer(), tmp_path / "sprung"
    # LangGraph's own way to write an object: a module, a name, and the argument to call it with.
    call = ormsgpack.packb(ormsgpack.Ext(0, ormsgpack.packb(["os", "mkdir", str(sprung)])))

    for kind, stored in [("pickle", pickle.dumps(Mine(sprung))), ("msgpack", call)]:
        with pytest.raises(Unreadable):
            serde.loads_typed((kind, stored))
    serde.loads_typed(("msgpack+ring", key_ring().seal(call)))

    assert not sprung.exists()


def test_a_finished_step_beside_a_failed_one_is_not_run_again():
    class State(TypedDict):
        left: str
        right: str

    runs = []

    def left(state):
        runs.append("left")
        return {"left": "done"}

    def right(state):
        wait_for(
            lambda: sql_on_its_own("SELECT 1 FROM checkpoint_writes WHERE task_path LIKE '%%left'"), "left"
        )
        runs.append("right")
        if runs.count("right") == 1:
            raise RuntimeError
        return {"right": "done"}

    builder = (
        StateGraph(State).add_node(left).add_node(right).add_edge(START, "left").add_edge(START, "right")
    )
    config = {"configurable": {"thread_id": "two-at-once"}}
    with checkpoints.pool().connection() as conn:
        graph = builder.compile(EncryptedSaver(conn))
        with pytest.raises(RuntimeError):
            graph.invoke({"left": ""}, config, durability="sync")

        assert graph.invoke(None, config, durability="sync") == {"left": "done", "right": "done"}
    assert runs == ["left", "right", "right"]


def sql_on_its_own(statement):
    with checkpoints.pool().connection() as conn:
        return conn.execute(statement, []).fetchall()


def test_a_full_disk_loses_nothing_that_was_acknowledged_however_long_it_lasts(customer):
    customer.sends("my name is Ada")
    sql(
        f"""CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS
        $$ BEGIN RAISE SQLSTATE '{DiskFull.sqlstate}'; END $$;
        CREATE TRIGGER full_disk BEFORE INSERT ON checkpoints EXECUTE FUNCTION full_disk();
        CREATE TRIGGER full_disk BEFORE INSERT ON chat_input EXECUTE FUNCTION full_disk()"""
    )
    try:
        assert customer.post("I like tea").status_code == 503
        for _ in range(runner.MAX_ATTEMPTS + 2):
            runner.advance(customer.key)
    finally:
        sql("DROP FUNCTION full_disk CASCADE")
    customer.waits()

    assert customer.bubbles() == [("customer", "my name is Ada"), ("assistant", "Nice to meet you, Ada!")]
