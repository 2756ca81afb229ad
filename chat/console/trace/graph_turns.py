"""A page of the trace of a graph of one's own, in the shape of `timeline`'s."""

from django.conf import settings

from agent.adapter import history
from agent.adapter.thread import NOTES
from agent.history.steps import Step
from agent.inputs import GRAPHS_FLOW
from chat.console.trace import timeline
from chat.console.trace.timeline import CHECKPOINTS_PER_PAGE, MAX_LISTED, Json, reader, shown_turn
from chat.graphs.assistant import assistant_for
from chat.models import Case, Conversation, Input


def is_the_graphs(subject: Conversation | Case) -> bool:
    is_a_flows = subject.staff if isinstance(subject, Conversation) else subject.flow != GRAPHS_FLOW
    return bool(settings.STILLHERE_AGENT) and not is_a_flows


def trace_of(subject: Conversation | Case, before: str = "") -> Json:
    """The graph's cases have no thread of their own, so each shows the conversation's."""
    if isinstance(subject, Case):
        return (
            _trace(subject.conversation, before)
            if is_the_graphs(subject)
            else timeline.case_trace(subject, before)
        )
    return _trace(subject, before) if is_the_graphs(subject) else timeline.conversation_trace(subject, before)


def _trace(conversation: Conversation, before: str) -> Json:
    by_input: dict[int, list[Step]] = {}
    with reader(conversation.pk) as saver:
        thread = assistant_for(conversation, saver).thread
        found = history.snapshots(thread, before, CHECKPOINTS_PER_PAGE + 1)
        has_earlier = len(found) > CHECKPOINTS_PER_PAGE
        for step in history.steps_of(thread, found[has_earlier:]):
            by_input.setdefault(step.metadata.get("input", 0), []).append(step)
        where = {"thread_id": thread.id, "checkpoint_ns": NOTES}
        notes = thread.checkpointer.list({"configurable": where}, limit=CHECKPOINTS_PER_PAGE)
        told = [saved.checkpoint["channel_values"]["note"] for saved in notes]
    tracebacks = {int(note["input"]): note["error"] for note in told if note["error"]}
    rows = list(conversation.inputs.filter(pk__in=[*by_input, *([] if before else tracebacks)]))
    rows.sort(key=lambda row: row.done_at or row.due_at)
    if not before:
        rows += (
            conversation.inputs.exclude(state=Input.State.DONE)
            .exclude(pk__in=by_input)
            .order_by("pk")[:MAX_LISTED]
        )
    return {
        "turns": [
            shown_turn(row, by_input.get(row.pk, [])) | {"traceback": tracebacks.get(row.pk)} for row in rows
        ],
        "of_a_graph": True,
        "earlier": history.id_of(found[1]) if has_earlier else None,
        "pruned": bool(found) and not has_earlier and (found[0].metadata or {}).get("step", 0) >= 0,
    }
