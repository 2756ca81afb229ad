"""The graph that every conversation runs, once for each input. It decides; cases act."""

from copy import deepcopy
from dataclasses import asdict
from typing import Literal

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime

from agent.answers.summary import summarise
from agent.dialogue import memory
from agent.dialogue.articles import look_up
from agent.dialogue.catch_up import catch_up, said
from agent.dialogue.floor import as_open_case, floor_of, in_hand
from agent.dialogue.plans import plan_for_case, plan_for_message
from agent.dialogue.state import Context, Conversation
from agent.inputs import CustomerMessage, known_email
from agent.phrasebook import languages, plain_answer
from agent.phrasebook.catalogues import language_in
from agent.ports import Ports
from agent.records import ShopRecords
from agent.understanding.commands import MAX_COMMANDS, PERSON, Foreign, Give, Understanding, Usage
from agent.understanding.language import is_foreign, language_after, language_asked_for
from agent.understanding.situation import Situation
from agent.wording import FIXED, as_declared

WINDOW = 12
MAX_WINDOW = 30  # so that the summary is rewritten every few turns, and not on each


def understand(state: Conversation, runtime: Runtime[Context]) -> Conversation:
    update = catch_up(state, runtime.context)
    message = state["input"]
    if message["kind"] != "message" or not message["text"].strip():
        # What was typed into a form needs no understanding.
        values = message.get("values", {}) if message["kind"] == "message" else {}
        commands = [Give(name=name, text=text).model_dump() for name, text in values.items()]
        return update | {"commands": commands, "usage": asdict(Usage())}

    if (tongue := tongue_after(message["text"], state.get("tongue", ""), runtime.context.ports)) is not None:
        update["tongue"] = tongue
    if not (state | update).get("tongue"):
        update["language"] = language_after(
            message["text"], update["language"], is_first=not update["window"]
        )
    understanding = read(message, state | update, runtime.context)
    commands = []
    for command in understanding.commands[:MAX_COMMANDS]:
        if isinstance(command, Foreign):
            update["language"] = "zh" if command.code == "zh" else "en"
        if isinstance(command, Foreign) and command.code:
            update["tongue"] = "" if command.code in FIXED else command.code
        else:
            commands.append(command.model_dump())
    if understanding.look_ups or state.get("look_ups"):
        update["look_ups"] = understanding.look_ups
    update["window"] = [*update["window"], said("customer", message["text"])]
    return update | {"commands": commands, "usage": asdict(understanding.usage)}


def tongue_after(text: str, current: str, ports: Ports) -> str | None:
    """What code can tell of a change to or from a third language. A model tells the rest."""
    if ports.catalogues and is_foreign(text) and (code := language_in(text, ports.catalogues)):
        return code
    has_left = language_after(text, "en", is_first=False) == language_after(text, "zh", is_first=False)
    is_unspoken = not ports.model and (current not in ports.catalogues or has_left)
    return "" if current and (language_asked_for(text) or is_unspoken) else None


def read(message: CustomerMessage, state: Conversation, context: Context) -> Understanding:
    cases = [case for case in context.cases if case.ref in state["cases"]]
    floor, case, language = floor_of(cases), in_hand(cases), state["language"]
    previous = next((line for line in reversed(state["window"]) if line["author"] == "customer"), None)
    is_late = message.get("answers", state["asked"]) != state["asked"]
    if floor and state["asked"] and is_late and previous == said("customer", message["text"]):
        return Understanding([])  # a double click: the first one has had its answer
    offer, encoder = state.get("offer"), context.ports.encoder
    situation = Situation(
        flows=list(context.flows),
        today=context.ports.now().date(),
        language=language,
        case=as_open_case(case, language, encoder) if case else None,
        others=[
            as_open_case(other, language, encoder) for other in cases if other.is_open and other is not case
        ],
        left=bool(floor and floor.id in state["reminded"] and floor.question != state["asked"]),
        offered=bool(offer and offer["id"] == state["asked"]),
        window=state["window"],
        summary=state.get("summary", ""),
        topics=list(context.profile.get("facts", {})),
        focus=state["focus"],
        recognised=lambda flow, text: flow.recognises(text, context.ports) if flow.recognises else None,
        records=records_for(state, context.ports),
        guidance=context.ports.guidance,
        tongue=state.get("tongue", ""),
        is_catalogued=bool(
            context.ports.catalogues and language_in(message["text"], context.ports.catalogues)
        ),
    )
    declared = in_english(message["text"], situation.tongue) or as_declared(message["text"])
    understanding = context.ports.understander.understand(declared, situation)
    if case and declared != message["text"]:
        # A reworded button does what it did. But where its words are the value, they are the owner's.
        values = [value for value in case.flow.values if not value.offered(case.state)]
        kept = {value.name for value in values if value.read and value.read(declared) == declared}
        for command in understanding.commands:
            if isinstance(command, Give) and command.name in kept:
                command.text = message["text"]
    return understanding


def in_english(text: str, tongue: str) -> str | None:
    """A yes, a no or the button for a person. Code reads these in every language that it knows them in."""
    buttons = languages().get(tongue, {}).get("buttons", [])
    return PERSON.en if text in buttons[-1:] else plain_answer(text, tongue)


def records_for(state: Conversation, ports: Ports) -> ShopRecords:
    signed = known_email(state["input"])
    return ShopRecords(ports, signed, state["proofs"], state["focus"], state["language"])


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


def wrap_up(state: Conversation, runtime: Runtime[Context]) -> Conversation:
    moves = [move for move in state["plan"] if "say" in move and "aside" not in move]
    replies = [move["say"]["text"][state["language"]] for move in moves]
    window = [*state["window"], *(said("assistant", text) for text in replies)]
    given = state["input"]
    cause = "form" if given["kind"] == "message" and not given["text"] else given["kind"]
    update = Conversation(
        consumed=given["id"], cause=cause, with_team=bool(given.get("with_team")), window=window
    )
    if len(window) <= MAX_WINDOW:
        return update
    usage = Usage(**state["usage"])
    model = None if usage.failure else runtime.context.ports.model
    summary, spent = summarise(state.get("summary", ""), window[:-WINDOW], model)
    return update | {"window": window[-WINDOW:], "summary": summary, "usage": asdict(usage + spent)}


builder = StateGraph(Conversation, context_schema=Context)
builder.add_sequence([understand, plan])
builder.add_sequence([look_up, wrap_up])
builder.add_edge(START, "understand")
builder.add_conditional_edges("plan", after_planning)
DIALOGUE = builder.compile()
