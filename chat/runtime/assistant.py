"""Setting the agent up for one turn: the shop's ports from the settings, and durable ones from here."""

import os
import socket
from dataclasses import replace
from typing import Any

from django.conf import settings
from django.db import connection
from django.utils.module_loading import import_string

from agent.assistant import Assistant
from agent.ports import Ports
from chat.models import Conversation, Input
from chat.ports.attempts import StoredAttempts
from chat.ports.ledger import StoredLedger
from chat.ports.memory import StoredMemory
from chat.ports.pooled import PooledPort, pooled
from chat.runtime import approvals, hooks, transcript
from chat.runtime.checkpoints import EncryptedSaver
from chat.runtime.flows import flows


def assistant_for(row: Input, saver: EncryptedSaver) -> Assistant:
    conversation, shared = row.conversation, ports_for(row.conversation)
    connection.close()  # back to the pool, since the turn may wait seconds for a model
    of_this_turn: dict[str, Any] = {
        "shop": PooledPort(shared.shop),
        "knowledge": PooledPort(shared.knowledge),
        "ledger": PooledPort(StoredLedger(row)),
        "guesses": PooledPort(StoredAttempts()),
        "memory": StoredMemory(saver, conversation.memory),
        "withdraw": pooled(approvals.withdraw),
    }
    ports = replace(shared, **of_this_turn)
    made_by = {"input": row.pk, "attempt": row.attempts, "worker": f"{socket.gethostname()}:{os.getpid()}"}
    offered = hooks.assistant_wanted.send(Input, row=row, saver=saver, ports=ports, made_by=made_by)
    other: Any = next((each for _, each in offered if each), None)
    return other or Assistant(str(conversation.pk), flows(staff=conversation.staff), saver, ports, made_by)


def ports_for(conversation: Conversation) -> Ports:
    """Those that the settings name, with what the rest of `chat` puts in."""
    name = settings.STILLHERE_STAFF_PORTS if conversation.staff else settings.STILLHERE_PORTS
    ports: Ports = import_string(name)()
    added = hooks.merged(hooks.ports_wanted.send(Conversation, conversation=conversation, ports=ports))
    added["wordings"] = {**transcript.wordings(), **added.get("wordings", {})}
    return replace(ports, **added)
