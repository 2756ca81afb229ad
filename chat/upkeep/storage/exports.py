"""All that is stored about one customer, for them to read."""

import json
from base64 import b64encode
from collections.abc import Iterator
from typing import Any

from chat.console.trace.timeline import reader
from chat.desk.models import Handover
from chat.graphs.storage import SealedStore
from chat.models import Contact, Conversation
from chat.ports.memory import StoredMemory
from chat.runtime import hooks, transcript
from chat.upkeep.storage.customers import Customer, NoSuchCustomer
from chat.upkeep.storage.mentions import Mention
from chat.upkeep.storage.tables import threads_of


def export(customer: Customer) -> str:
    """As JSON."""
    answers: list[Any] = [answer for _, answer in hooks.exporting.send(Conversation, email=customer.email)]
    rest = {name: value for answer in answers for name, value in answer.items() if value}
    if not (customer.conversations or rest):
        raise NoSuchCustomer
    own = [
        each for each in customer.conversations if customer.is_signed_in(each) or not customer.shares(each)
    ]
    memories = []
    for memory, conversation in {each.memory: each for each in own}.items():
        with reader(conversation.pk) as saver:
            memories.append(StoredMemory(saver, memory).read())
            if items := SealedStore(saver, memory).written_for_the_customer():
                rest.setdefault("store", []).extend(item.dict() for item in items)
    conversations = [
        _whole(each) if each in own else _part(each, customer) for each in customer.conversations
    ]
    everything = {"conversations": conversations, "memory": memories, **rest}
    return json.dumps(everything, default=str, ensure_ascii=False, indent=2)


def _whole(conversation: Conversation) -> dict[str, Any]:
    with reader(conversation.pk) as saver:
        heads = {
            thread: saver.get({"configurable": {"thread_id": thread}})
            for thread in threads_of(conversation.pk)
        }
    return {
        "id": conversation.pk,
        "started": conversation.created_at,
        "identity": conversation.identity,
        "contact": Contact.objects.filter(conversation=conversation).values("address", "proved").first(),
        "tags": conversation.tags,
        "events": [event.as_json() for event in conversation.events.order_by("seq")],
        "cases": [case.as_json() | case.details for case in conversation.cases.order_by("opened_seq")],
        "approvals": list(conversation.approvals.values("case", "data", "status", "decided_at", "note")),
        "effects": list(conversation.effects.values("case_id", "name", "facts", "status", "created_at")),
        "notes": list(conversation.notes.values("text", "at")),
        "written_by_the_model": list(conversation.aids.values("kind", "text")),
        "handover": Handover.objects.filter(conversation=conversation).values("reasons", "summary").first(),
        "ratings": list(conversation.ratings.values("case", "score")),
        "files": [
            {"name": file.name, "type": file.type, "base64": b64encode(file.read()).decode()}
            for file in conversation.attachments.all()
        ],
        "state": {thread: head["channel_values"] for thread, head in heads.items() if head},
    }


def _part(conversation: Conversation, customer: Customer) -> dict[str, Any]:
    """Of a conversation that is someone else's too."""
    transcript.reopen(conversation.pk)
    mention = Mention(customer.email)
    cases = [case for case in conversation.cases.all() if case.details.get("email") == customer.email]
    return {
        "id": conversation.pk,
        "started": conversation.created_at,
        "shared": True,
        "events": list(_their_events(conversation, mention, customer.others_in(conversation))),
        "cases": [case.as_json() | case.details for case in cases],
        "notes": [note for note in conversation.notes.values("text", "at") if mention.is_in(note["text"])],
    }


def _their_events(conversation: Conversation, theirs: Mention, others: set[str]) -> Iterator[dict[str, Any]]:
    """Those that name them. And, for a guest who gave their email first, all until another was given."""
    strangers = [Mention(email) for email in others]
    events = [event.as_json() for event in conversation.events.order_by("seq")]
    texts = [json.dumps(event, default=str, ensure_ascii=False) for event in events]
    turn = next((at for at, text in enumerate(texts) if any(each.is_in(text) for each in strangers)), 0)
    came_first = not conversation.identity and any(map(theirs.is_in, texts[:turn]))
    for at, (event, text) in enumerate(zip(events, texts, strict=True)):
        if (came_first and at < turn) or theirs.is_in(text):
            yield event
