from chat.runtime.valkey import valkey
from chat.upkeep.storage import retention, tasks
from chat.upkeep.storage.models import Run
from tests.chat.applicant import Applicant
from tests.chat.upkeep.storage.looking import checkpoints_in, dump, run, sql


def test_it_keeps_the_last_ones_and_the_young_ones_and_leaves_no_orphan(
    customer, settings, monkeypatch, supervisor
):
    monkeypatch.setattr(retention, "CHECKPOINTS_AT_ONCE", 2)
    customer.says("my name is Ada", "hello", "thanks")
    customer.requests_refund("1044")
    threads, before = [f"chat-{customer.id}", f"wf-{customer.case['id']}"], dump()
    total = sum(map(checkpoints_in, threads))
    settings.STILLHERE_KEEP_CHECKPOINTS = 3

    assert f"would drop {total - 6} " in run("prune", "--dry-run")
    assert dump() == before
    settings.STILLHERE_PRUNE_DAYS = 1
    sql("UPDATE chat_conversation SET created_at = now() - interval '9 days'")
    assert "Dropped 0 " in run("prune")
    settings.STILLHERE_PRUNE_DAYS = 0
    assert f"Dropped {total - 6} " in run("prune")

    assert list(map(checkpoints_in, threads)) == [3, 3]
    assert sql("SELECT count(*) FROM checkpoint_blobs") == [(6,)]
    assert (
        sql("SELECT checkpoint_id FROM checkpoint_writes EXCEPT SELECT checkpoint_id FROM checkpoints") == []
    )
    assert customer.says("what's my name?") == "Your name is Ada."
    assert "pruned" in supervisor.reads(f"trace/intervention/case/{threads[1][3:]}/")


def test_a_case_that_waits_inside_a_subgraph_is_not_touched(operator):
    applicant = Applicant().goes_as_far_as("materials/review")
    thread = f"wf-{applicant.case['id']}"
    before = checkpoints_in(thread)

    run("prune")

    assert (checkpoints_in(thread), checkpoints_in(f"chat-{applicant.id}")) == (before, 1)
    operator.approves(applicant)
    applicant.waits()
    assert applicant.case["status"] == "done"


def test_a_conversation_with_an_input_waiting_is_left_for_the_next_run(customer):
    customer.says("hello", "thanks")
    customer.sends("bye")

    assert "Dropped 0 " in run("prune")


def test_the_scheduler_queues_each_job_when_its_time_has_come(customer):
    def queued():
        valkey().delete("stillhere")
        tasks.queue_due()
        return valkey().llen("stillhere")

    customer.says("hello", "thanks")
    assert queued() == 3
    tasks.index_words()
    for job in ("prune", "prune", "archive"):
        tasks.run_job(job)
    assert [each.counts for each in Run.objects.order_by("pk")] == [
        {"checkpoints": 1, "results": 0},
        {"conversations": 1},
    ]
    assert queued() == 0

    sql("UPDATE storage_run SET began_at = began_at - interval '61 minutes'")
    assert queued() == 1
