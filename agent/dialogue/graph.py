"""The graph that every conversation runs, once for each input. It decides; cases act."""

from copy import deepcopy
from dataclasses import asdict
from typing import Literal

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime

from agent.answering.loop import answer
from agent.answering.summary import summarise
from agent.dialogue import memory
from agent.dialogue.floor import as_open_case, floor_of, focus_of, with_successors
from agent.dialogue.planning import plan_for_case, plan_for_message
from agent.dialogue.state import Context, Conversation, Move
from agent.flows.focus import refocused
from agent.flows.messages import Message
from agent.inputs import CustomerMessage
from agent.ports.shop import Order
from agent.understanding.commands import MAX_COMMANDS, Give, Understanding, Usage
from agent.understanding.language import language_of
from agent.understanding.situation import Said, Situation
from agent.wording import as_declared, verbatim

WINDOW = 12
MAX_WINDOW = 30  # so that the summary is rewritten every few turns, and not on each
MAX_REMEMBERED_LENGTH = 600
MAX_PROOFS = 10


def understand(state: Conversation, runtime: Runtime[Context]) -> Conversation:
    update = catch_up(state, runtime.context)
    message = state["input"]
    if message["kind"] != "message" or not message["text"].strip():
        # What was typed into a form needs no understanding.
        values = message.get("values", {}) if message["kind"] == "message" else {}
        commands = [Give(name=name, text=text).model_dump() for name, text in values.items()]
        return update | {"commands": commands, "usage": asdict(Usage())}

    update["language"] = language_of(message["text"]) or update["language"]
    understanding = read(message, state | update, runtime.context)
    commands = [command.model_dump() for command in understanding.commands[:MAX_COMMANDS]]
    update["window"] = [*update["window"], said("customer", message["text"])]
    return update | {"commands": commands, "usage": asdict(understanding.usage)}


def catch_up(state: Conversation, context: Context) -> Conversation:
    """Cases run after this thread is saved, so what they did last turn is taken in now."""
    window, proofs, cases = list(state.get("window", [])), state.get("proofs", []), []
    language = (
        state.get("language") or state["input"].get("language") or context.profile.get("language", "en")
    )
    listed, focus = with_successors(state.get("cases", []), context.cases), state.get("focus", {})
    for case in context.cases:
        just_ran = case.state.get("consumed") == state.get("consumed")
        if just_ran:
            shown = [*case.state.get("said", []), *([case.waits_for] if case.waits_for else [])]
            window += [said("assistant", message["text"][language]) for message in shown]
            if proof := case.state.get("proof"):
                proofs = [*(other for other in proofs if other != proof), proof][-MAX_PROOFS:]
            focus = refocused(focus, case.flow.focus(case.state))
        # "Sorry, I meant 1043" can follow a refusal.
        can_follow = case.flow.follow_ups or (just_ran and case.status == "declined")
        if case in listed and not case.successor and (case.is_open or can_follow):
            cases.append(case.ref)
    return Conversation(window=window, proofs=proofs, cases=cases, language=language, focus=focus)  # type: ignore[typeddict-item]


def read(message: CustomerMessage, state: Conversation, context: Context) -> Understanding:
    cases = [case for case in context.cases if case.ref in state["cases"]]
    floor, focus = floor_of(cases), focus_of(cases)
    previous = next((line for line in reversed(state["window"]) if line["author"] == "customer"), None)
    if (
        floor
        and message.get("answers", floor.question) != floor.question
        and previous == said("customer", message["text"])
    ):
        return Understanding([])  # a double click: the first one has had its answer
    situation = Situation(
        flows=list(context.flows),
        today=context.ports.now().date(),
        language=state["language"],
        case=as_open_case(focus, state["language"]) if focus else None,
        others=[
            as_open_case(case, state["language"]) for case in cases if case.is_open and case is not focus
        ],
        offered=bool(state.get("offer")),
        window=state["window"],
        summary=state.get("summary", ""),
        topics=list(context.profile.get("facts", {})),
    )
    return context.ports.understander.understand(as_declared(message["text"]), situation)


def plan(state: Conversation, runtime: Runtime[Context]) -> Conversation:
    context, message = runtime.context, state["input"]
    if message["kind"] == "resume":
        return Conversation(plan=[], spoken_of=[], offer=None, missed=False, misses=0)
    if message["kind"] != "message":
        return plan_for_case(message, state, context)

    before = deepcopy(context.profile)
    if "consumed" not in state:
        memory.count_visit(context.profile, context.conversation)
        if message.get("signed_name") and "name" not in context.profile.get("facts", {}):
            memory.remember(context.profile, "name", message["signed_name"])
    if context.profile:
        context.profile["language"] = state["language"]
    update = plan_for_message(message, state, context)
    if context.profile != before:
        context.ports.memory.write(context.profile) if context.profile else context.ports.memory.erase()
    return update


def after_planning(state: Conversation) -> Literal["look_up", "wrap_up"]:
    return "look_up" if any("look_up" in move for move in state["plan"]) else "wrap_up"


def look_up(state: Conversation, runtime: Runtime[Context]) -> Conversation:
    ports, usage, moves, unanswered = runtime.context.ports, Usage(**state["usage"]), [], False
    for move in state["plan"]:
        if "look_up" not in move:
            moves.append(move)
            continue
        found = answer(
            move["look_up"],
            language=state["language"],
            knowledge=ports.knowledge,
            model=None if move.get("guessed") or usage.failure else ports.model,
            orders=lambda: proven_orders(state, runtime.context),
            window=state["window"][:-1],
            summary=state.get("summary", ""),
            stream=ports.stream,
        )
        usage += found.usage
        unanswered |= not found.text
        guesses = move["say"].get("choices", []) if move.get("guessed") else []
        reply = Message(
            text=verbatim(found.text), markdown=True, sources=list(found.sources), choices=guesses
        )
        moves.append(Move(say=reply if found.text else move["say"]))
    update = Conversation(plan=moves, usage=asdict(usage), missed=unanswered)
    return update if unanswered else update | {"offer": None, "misses": 0}


def proven_orders(state: Conversation, context: Context) -> list[Order]:
    shop, message = context.ports.shop, state["input"]
    signed = message.get("signed_email") if message["kind"] == "message" else None
    orders = {order["id"]: order for order in shop.orders_of(signed)} if signed else {}
    for proof in state["proofs"]:
        if (order := shop.order(proof["order"])) and order["email"].lower() == proof["email"]:
            orders[order["id"]] = order
    return list(orders.values())


def wrap_up(state: Conversation, runtime: Runtime[Context]) -> Conversation:
    replies = [move["say"]["text"][state["language"]] for move in state["plan"] if "say" in move]
    window = [*state["window"], *(said("assistant", text) for text in replies)]
    update = Conversation(consumed=state["input"]["id"], window=window)
    if len(window) <= MAX_WINDOW:
        return update
    usage = Usage(**state["usage"])
    model = None if usage.failure else runtime.context.ports.model
    summary, spent = summarise(state.get("summary", ""), window[:-WINDOW], model)
    return update | {"window": window[-WINDOW:], "summary": summary, "usage": asdict(usage + spent)}


def said(author: Literal["customer", "assistant"], text: str) -> Said:
    return Said(author=author, text=text[:MAX_REMEMBERED_LENGTH])


builder = StateGraph(Conversation, context_schema=Context)
builder.add_sequence([understand, plan])
builder.add_sequence([look_up, wrap_up])
builder.add_edge(START, "understand")
builder.add_conditional_edges("plan", after_planning)
DIALOGUE = builder.compile()
