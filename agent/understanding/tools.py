"""Commands as tools for a model, and its tool calls back as commands."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, get_args

from langchain_core.messages import ToolCall
from pydantic import BaseModel, ValidationError

from agent.text import clean
from agent.understanding.commands import (
    COMMANDS,
    MAX_COMMANDS,
    Back,
    Cancel,
    Command,
    Give,
    LookUp,
    Recall,
    Remember,
    Start,
    Unclear,
)
from agent.understanding.completion import ModelFailed, Tool, tool

if TYPE_CHECKING:
    from agent.flows.flow import Flow

START = "start_"
LOOK_UP = "look_up_"
MAX_CALLS = 12
MAX_ARGUMENT = 1000
MAX_TOPIC = 40
MAX_GUESSES = 3

# By the name that `Records` knows each by: what it finds, and from what.
LOOK_UPS = {
    "variants": ("Every variant of one product, with its price and stock.", "The SKU of any one of them"),
    "products": ("Search the catalogue.", "A few words, in the catalogue's language"),
    "articles": (
        "Search the shop's help articles, to decide what to do. To answer, use `ask`.",
        "A question",
    ),
}
OF_ANY_REQUEST = {
    "request": {
        "type": "string",
        "description": "This one request as a short plain sentence of the customer's, with how they describe "
        "the order and what went wrong. In English, unless they write Chinese",
    },
    "another": {"type": "boolean", "description": "It is wanted beside the open request, not in its place"},
}


def tools_for(flows: Sequence["Flow"]) -> list[Tool]:
    commands = [_command_tool(kind) for kind in get_args(Command) if kind is not Start]
    look_ups = [
        tool(LOOK_UP + name, finds, {"text": {"type": "string", "description": given}}, ["text"])
        for name, (finds, given) in LOOK_UPS.items()
    ]
    return [*map(_start_tool, flows), *commands, *look_ups]


def _start_tool(flow: "Flow") -> Tool:
    # Start and its Gives are one call, since many models make only one call in a reply.
    values = {value.name: {"type": "string", "description": value.about} for value in flow.values}
    return tool(START + flow.name, flow.about, values | OF_ANY_REQUEST, ["request"])


@cache
def _command_tool(kind: type[BaseModel]) -> Tool:
    schema = kind.model_json_schema()
    properties = {name: _plain(field) for name, field in schema["properties"].items() if name != "do"}
    return tool(
        kind.model_fields["do"].default, schema["description"], properties, schema.get("required", ())
    )


def _plain(field: dict[str, Any]) -> dict[str, Any]:
    """Without the `anyOf` of an optional field, which not every server's chat template can show."""
    field = field | field.get("anyOf", [{}])[0]
    return {key: field[key] for key in ("type", "description", "enum", "items") if key in field}


def look_ups_in(calls: Sequence[ToolCall]) -> list[LookUp]:
    named = [(call["name"].removeprefix(LOOK_UP), call["args"]) for call in calls if _is_a_look_up(call)]
    return [LookUp(tool=name, text=str(_argument(given.get("text", "")))) for name, given in named]


def _is_a_look_up(call: ToolCall) -> bool:
    return call["name"].startswith(LOOK_UP) and call["name"].removeprefix(LOOK_UP) in LOOK_UPS


def read_calls(calls: Sequence[ToolCall], flows: Sequence["Flow"], *, has_open_case: bool) -> list[Command]:
    """A model that gets one call wrong is not trusted with the others."""
    if not (calls := [call for call in calls if not _is_a_look_up(call)]):
        raise ModelFailed("no tool call")
    # A `give` that followed a start would be taken for the new request's, and not the open one's.
    calls = sorted(calls, key=lambda call: call["name"] != "give") if has_open_case else calls
    try:
        commands = COMMANDS.validate_python([fields for call in calls for fields in _unpack(call)])
    except ValidationError:
        raise ModelFailed("unknown tool or wrong arguments") from None
    if len(calls) > MAX_CALLS or len(commands) > MAX_COMMANDS:
        raise ModelFailed("too many commands")
    _check_names(commands, {flow.name: flow for flow in flows})
    return commands


def _unpack(call: ToolCall) -> list[dict[str, Any]]:
    # Models fill what they were not told with null or "", and give an order number as a number.
    given = {name: text for name, raw in call["args"].items() if (text := _argument(raw))}
    if not call["name"].startswith(START):
        return [given | {"do": call["name"]}]
    start: dict[str, Any] = {"do": "start", "flow": call["name"].removeprefix(START)}
    start |= {"words": given.pop("request", ""), "another": given.pop("another", False)}
    return [start, *({"do": "give", "name": name, "text": text} for name, text in given.items())]


def _argument(raw: object) -> object:
    if isinstance(raw, bool) or not isinstance(raw, str | int | float):
        return raw
    if len(text := clean(str(raw)).strip()) > MAX_ARGUMENT:
        raise ModelFailed("oversized argument")
    return text


def _check_names(commands: Sequence[Command], flows: dict[str, "Flow"]) -> None:
    in_reach = list(flows.values())
    for command in commands:
        match command:
            case Start(flow=name) | Cancel(flow=str(name)) if name not in flows:
                raise ModelFailed("unknown flow")
            case Start(flow=name):
                in_reach = [flows[name]]
            case Give(name=name) | Back(name=str(name)) if not any(flow.value(name) for flow in in_reach):
                raise ModelFailed("unknown value")
            case Remember(topic=topic) | Recall(topic=str(topic)) if len(topic) > MAX_TOPIC:
                raise ModelFailed("oversized argument")
            case Unclear(guesses=guesses):
                names = dict.fromkeys(guess.removeprefix(START) for guess in guesses)
                command.guesses = [name for name in names if name in flows][:MAX_GUESSES]
