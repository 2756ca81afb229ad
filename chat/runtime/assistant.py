"""Setting the agent up for one turn: the shop's ports from the settings, and durable ones from here."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, cast

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection
from django.utils.functional import SimpleLazyObject
from django.utils.module_loading import import_string

from agent.assistant import Assistant
from agent.ports import Outage, Policy, Ports
from chat.console.analyst.results import StoredShelf
from chat.console.reports import lessons
from chat.console.rules.values import tuned, tuned_policy
from chat.models import Conversation, Input
from chat.ports.attempts import StoredGuesses
from chat.ports.ledger import StoredLedger
from chat.ports.memory import StoredMemory
from chat.realtime import news
from chat.realtime.presence import team_is_online
from chat.runtime import approvals
from chat.runtime.checkpoints import EncryptedSaver
from chat.runtime.flows import flows
from chat.upkeep import processes

T = TypeVar("T")


def assistant_for(row: Input, saver: EncryptedSaver) -> Assistant:
    lessons.refresh()
    connection.close()  # back to the pool, since the turn may wait seconds for a model
    shared = shared_ports(row.conversation)
    ports = replace(
        shared,
        shop=Frugal(shared.shop),
        knowledge=Frugal(shared.knowledge),
        ledger=Frugal(StoredLedger(row)),
        guesses=Frugal(StoredGuesses()),
        memory=StoredMemory(saver, row.conversation.memory),
        shelf=Frugal(StoredShelf(row.conversation_id)),
        withdraw=frugal(approvals.withdraw),
        policy=cast(Policy, SimpleLazyObject(partial(frugal(tuned_policy), shared.policy))),
        tuned=frugal(tuned),
        team_is_online=team_is_online,
        stream=partial(news.announce, row.conversation_id),
    )
    made_by = {"input": row.pk, "attempt": row.attempts, "worker": processes.process_name()}
    return Assistant(str(row.conversation_id), flows(staff=row.conversation.staff), saver, ports, made_by)


def shared_ports(conversation: Conversation) -> Ports:
    name = settings.STILLHERE_STAFF_PORTS if conversation.staff else settings.STILLHERE_PORTS
    return cast(Ports, import_string(name)())


class Frugal:
    """A port that gives its ORM connection back after each call, so that a few serve many waiting turns."""

    def __init__(self, port: object) -> None:
        self._port = port

    def __getattr__(self, name: str) -> Callable[..., Any]:
        return frugal(getattr(self._port, name))


def frugal(function: Callable[..., T]) -> Callable[..., T]:
    def call(*args: Any, **kwargs: Any) -> T:
        try:
            return function(*args, **kwargs)
        except (OperationalError, InterfaceError) as error:
            raise Outage from error
        finally:
            connection.close()

    return call
