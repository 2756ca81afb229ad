"""Setting the graph that STILLHERE_AGENT names up for one turn."""

from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from langgraph.store.memory import InMemoryStore

from agent.adapter import loading
from agent.adapter.assistant import GraphAssistant
from agent.adapter.context import Identity
from agent.adapter.graphs import Graph, UnfitGraph
from agent.ports import NO_PORTS, Ports
from chat.graphs.storage import GraphSaver, SealedStore
from chat.models import Conversation
from chat.runtime.checkpoints import EncryptedSaver
from chat.runtime.transcript import Transcript


def graph() -> Graph:
    try:
        return loading.load(settings.STILLHERE_AGENT)
    except UnfitGraph as error:
        raise ImproperlyConfigured(f"STILLHERE_AGENT={settings.STILLHERE_AGENT}: {error}.") from error


def assistant_for(
    conversation: Conversation, saver: EncryptedSaver, ports: Ports = NO_PORTS, made_by: Any = None
) -> GraphAssistant:
    signed = conversation.identity
    is_durable = graph().store is not None and not isinstance(graph().store, InMemoryStore)
    return GraphAssistant(
        str(conversation.pk),
        graph(),
        GraphSaver(saver),
        ports,
        made_by,
        store=None if is_durable else SealedStore(saver, conversation.memory),
        identity=Identity(email=signed["email"], name=signed.get("name", ""))
        if signed.get("email")
        else None,
        language=Transcript(conversation).language if conversation.language else None,
        settings={"user_id": conversation.memory},
    )
