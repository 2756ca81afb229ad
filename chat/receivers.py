"""Who listens to each of the core's hooks, in the order in which they are called."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any
from uuid import UUID

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_migrate, post_save, pre_delete
from django.dispatch import Signal
from django.utils.functional import SimpleLazyObject

from agent.inputs import GRAPHS_FLOW
from agent.ports import Ports
from chat.console.analyst.results import StoredResults
from chat.console.reports import lessons, resolution
from chat.console.rules.values import tuned, tuned_policy
from chat.desk import (
    channels,
    contacts,
    enquiries,
    errands,
    handovers,
    outcomes,
    precedents,
    reminders,
    roles,
    sessions,
    spells,
    states,
    takeover,
    timers,
    trials,
)
from chat.desk.aids import guidance, writing
from chat.desk.mail import phrases
from chat.desk.webhooks import endpoints, payloads, schedule
from chat.graphs import held
from chat.models import Conversation, Input
from chat.ports.pooled import PooledPort, pooled
from chat.realtime import news, presence
from chat.runtime import hooks
from chat.runtime.inbox import Message
from chat.runtime.transcript import Transcript
from chat.upkeep import counters
from chat.upkeep.storage import archives
from chat.upkeep.storage import tasks as storage_jobs
from chat.web import limits
from chat.web.attachments import uploads
from chat.web.ratings import invitations

if TYPE_CHECKING:
    from agent.assistant import Assistant


def connect() -> None:
    endpoints.check_settings()  # not a system check: workers and the scheduler skip those
    receivers: dict[Signal, list[Callable[..., Any]]] = {
        hooks.message_arriving: [
            hold_to_limits,
            attach_files,
            states.reopen,
            channels.note_message,
            contacts.note_message,
            enquiries.note_message,
            takeover.keep_for_the_person,
            writing.note_message,
            payloads.message_created,
        ],
        hooks.decision_arriving: [roles.check_limit],
        hooks.archive_wanted: [reopen_archive],
        hooks.ports_wanted: [add_ports, phrases.for_letters],
        hooks.assistant_wanted: [trials.assistant_for, own_agent],
        hooks.wording_wanted: [lessons.wordings],
        hooks.input_taken: [rewind, errands.take, enquiries.take_answer],
        hooks.approval_requested: [
            trials.mark_request,
            precedents.note_request,
            writing.note_request,
            reminders.start_timers,
            payloads.approval_requested,
        ],
        hooks.approval_decided: [reminders.stop_timers, payloads.approval_decided],
        hooks.case_finished: [payloads.case_finished],
        hooks.person_wanted: [
            spells.begin,
            contacts.start_timer,
            reminders.leave_word,
            payloads.handoff_requested,
            writing.ask_for,
        ],
        hooks.events_added: [channels.note_events],
        hooks.turn_published: [
            held.note_turn,
            handovers.note_turn,
            invitations.invite,
            resolution.note_turn,
            spells.note_turn,
            contacts.note_turn,
            outcomes.note_turn,
        ],
        hooks.transcript_changed: [announce],
        hooks.attempt_ended: [counters.count_attempt],
        hooks.tick: [
            uploads.delete_unsent,
            timers.queue_due,
            takeover.end_unattended,
            states.wake_snoozed,
            schedule.tick,
        ],
        hooks.slow_tick: [takeover.release_former_operators, storage_jobs.queue_due],
        post_migrate: [roles.make],
        user_logged_in: [sessions.note_sign_in],
        user_logged_out: [presence.leave],
    }
    for hook, listeners in receivers.items():
        for listener in listeners:
            hook.connect(listener)
    post_save.connect(takeover.operator_saved, User)
    pre_delete.connect(takeover.operator_deleted, User)


def hold_to_limits(written: Transcript, message: Message, **kwargs: Any) -> None:
    limits.count_message(written.conversation)
    limits.check_room(message.ahead)
    limits.check_share(written.conversation, message.address)


def attach_files(written: Transcript, message: Message, **kwargs: Any) -> None:
    message.attached = uploads.attach(written.conversation.pk, message.files)


def reopen_archive(conversation_id: UUID, **kwargs: Any) -> None:
    archives.reopen(conversation_id)


def add_ports(conversation: Conversation, ports: Ports, **kwargs: Any) -> dict[str, Any]:
    return {
        "policy": SimpleLazyObject(partial(pooled(tuned_policy), ports.policy)),
        "tuned": pooled(tuned),
        "guidance": pooled(guidance.in_force)() if ports.model else "",
        "shelf": PooledPort(StoredResults(conversation.pk)),
        "team_is_online": presence.team_is_online,
        "stream": lambda text: news.announce(conversation.pk, ["draft", text]),
        "progress": lambda text: news.announce(conversation.pk, ["progress", text]),
    }


def own_agent(row: Input, saver: Any, ports: Ports, made_by: Any, **kwargs: Any) -> object:
    """A case that one of the flows has opened is still theirs to finish."""
    is_a_flows = row.payload.get("case", {}).get("flow", GRAPHS_FLOW) != GRAPHS_FLOW
    if (
        not settings.STILLHERE_AGENT
        or row.conversation.staff
        or is_a_flows
        or row.kind in ("rewind", "errand")
    ):
        return None
    from chat.graphs.assistant import assistant_for  # it loads LangGraph

    return assistant_for(row.conversation, saver, ports, made_by)


def rewind(row: Input, assistant: "Assistant", **kwargs: Any) -> bool:
    if row.kind != "rewind":
        return False
    from chat.console.trace import rewinds  # it loads LangGraph, which takes most commands twice as long

    rewinds.carry_out(row, assistant)
    return True


def announce(
    conversation_id: UUID, events: list[dict[str, Any]], seq: int, busy: bool, **kwargs: Any
) -> None:
    news.announce(conversation_id, news.Change(events=events, seq=seq, busy=busy))
