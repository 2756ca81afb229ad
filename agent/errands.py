"""An operator starts a flow for the customer. It runs as theirs would, as far as an approval."""

from dataclasses import fields, replace
from typing import TypedDict
from uuid import NAMESPACE_URL, uuid5

from agent.assistant import Assistant
from agent.cases import Case, CaseThread, Delivery, thread_of
from agent.flows.state import Customer, Proof
from agent.inputs import CaseRef
from agent.ports import Policy
from agent.ports.shop import Unavailable, Units
from agent.wording import Reply, Text, sentences

PREPARED = Reply("An operator has prepared this for the customer.", zh="这是客服人员代顾客发起的。")
NOT_POSSIBLE = Reply("Nothing was done. The rules answered:", zh="未办理。按规则得到的答复是：")
NO_ANSWER = Reply(
    "Nothing was done, since the shop did not answer: {cause}", zh="店铺系统没有响应，未办理：{cause}"
)


class Request(TypedDict):
    flow: str
    errand: str
    proof: Proof
    items: list[Units]
    reason: str


def prepare(assistant: Assistant, input_id: str, request: Request) -> Case | Text:
    """A case that awaits approval, or why there is none. Safe to repeat after a crash."""
    flow, proof = assistant.flows.newest[request["flow"]], request["proof"]
    key = str(uuid5(NAMESPACE_URL, f"{assistant.conversation}/{input_id}/errand"))
    ref = CaseRef(id=key, flow=flow.name, version=flow.version)
    # Always an approval, so that the operator sees the sum first, and their own limit holds.
    rules = {
        field.name: getattr(assistant.ports.policy, field.name) for field in fields(Policy)
    }  # it is lazy
    ports = replace(assistant.ports, policy=replace(Policy(**rules), review_all=True))
    thread = CaseThread(key, flow, assistant.checkpointer, ports, assistant.metadata)
    errand = flow.errands[request["errand"]]
    customer = Customer(conversation=assistant.conversation, signed_email="", proofs=[proof])
    known = {"case": key, "customer": customer, "request": "", **proof, **errand.known(request["reason"])}
    known |= {"items": request["items"]} if errand.takes_items else {}
    confirmed = f"{input_id}:confirmed"
    try:
        if thread.read().state.get("consumed") == confirmed:
            case = thread.deliver(Delivery(case=ref, how="retry", update={}), confirmed)
        else:
            case = thread.deliver(Delivery(case=ref, how="start", update=known), input_id)
        if case.asking == "confirm" and case.waits_for:
            yes = {"confirm": case.waits_for["terms"]}
            case = thread.deliver(
                Delivery(case=ref, how="answer", update=yes, question=str(case.question)), confirmed
            )
        if case.status == "awaiting_approval" and case.waits_for:
            return replace(case, waits_for={**case.waits_for, "why": PREPARED(), "shown": {"errand": True}})
        why_not = sentences(NOT_POSSIBLE(), *(said["text"] for said in case.state.get("said", [])))
    except Unavailable as error:
        why_not = NO_ANSWER(cause=str(error))
    ports.ledger.release(key)
    assistant.checkpointer.delete_thread(thread_of(key))
    return why_not
