"""A conversation in which the owner plays the customer of a real order. Nothing that it does leaves it."""

from dataclasses import replace
from typing import Any
from uuid import uuid4

from django.utils.translation import get_language

from agent.ports import Ports
from agent.ports.attempts import InMemoryAttemptCounter
from agent.ports.ledger import InMemoryLedger
from agent.ports.shop import Order
from agent.wording import Reply, sentences
from chat.models import Approval, Conversation, Input
from chat.models.secrets import new_token, token_hash
from chat.runtime import transcript
from chat.runtime.flows import flows

BEGUN = Reply(
    "This is a trial, in which you are the customer of order {order}. Nothing changes in the shop.",
    zh="这是一次试用，您现在是订单 {order} 的顾客。店铺里不会有任何更改。",
)
ONLY_A_TRIAL = Reply("This is a trial, so nothing will change.", zh="这是一次试用，不会有任何更改。")


def open_trial(visitor: str, order: Order) -> Conversation:
    identity, nobodys = {"email": order["email"], "name": order["name"]}, token_hash(new_token())
    conversation = Conversation.objects.create(
        visitor=visitor, token_hash=nobodys, identity=identity, memory=uuid4().hex, trial=True
    )
    with transcript.writing(conversation.pk) as written:
        written.add(
            type="notice", text=BEGUN(order=order["id"])["zh" if get_language() == "zh-hans" else "en"]
        )
    return conversation


def mark_request(approval: Approval, **kwargs: Any) -> None:
    if approval.conversation.trial:
        approval.data |= {"trial": True, "why": sentences(ONLY_A_TRIAL(), approval.data["why"])}
        approval.save(update_fields=["data"])


def assistant_for(row: Input, saver: Any, ports: Ports, made_by: Any, **kwargs: Any) -> object:
    if not row.conversation.trial:
        return None
    from agent.assistant import Assistant  # these load LangGraph
    from agent.history.dry_run import DryShop

    dry: dict[str, Any] = {"shop": DryShop(ports.shop, ports.now()), "ledger": InMemoryLedger(), "mail": None}
    ports = replace(ports, guesses=InMemoryAttemptCounter(), **dry)
    return Assistant(str(row.conversation_id), flows(), saver, ports, made_by)
