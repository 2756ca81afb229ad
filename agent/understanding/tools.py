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
    Confirm,
    Deny,
    Give,
    Hold,
    Progress,
    Recall,
    Remember,
    Start,
    Unclear,
    Why,
)
from agent.understanding.completion import ModelFailed, Tool, tool
from agent.understanding.situation import OpenCase, Situation

if TYPE_CHECKING:
    from agent.flows.flow import Flow

START = "start_"
MAX_ARGUMENT = 1000
MAX_TOPIC = 40
MAX_GUESSES = 3


def open_cases(situation: Situation) -> list[OpenCase]:
    return [case for case in (situation.case, *situation.others) if case]


def tools_for(situation: Situation) -> list[Tool]:
    """Only what makes sense now: the fewer tools, the better a small model picks."""
    unfit: list[type[BaseModel]] = [Start]
    if not open_cases(situation):
        unfit += [Give, Cancel, Back, Progress]
    if not (situation.case and situation.case.asking):
        unfit += [Why] if situation.offered else [Why, Confirm, Deny, Hold]
    others = [_command_tool(kind) for kind in get_args(Command) if kind not in unfit]
    return [*map(_start_tool, situation.flows), *others]


def _start_tool(flow: "Flow") -> Tool:
    # Start and its Gives are one call, since many models make only one call in a reply.
    values = {value.name: {"type": "string", "description": value.about} for value in flow.values}
    return tool(START + flow.name, flow.about, values)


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


def read_calls(calls: Sequence[ToolCall], situation: Situation) -> list[Command]:
    """A model that gets one call wrong is not trusted with the others."""
    if not calls:
        raise ModelFailed("no tool call")
    try:
        commands = COMMANDS.validate_python([fields for call in calls for fields in _unpack(call)])
    except ValidationError:
        raise ModelFailed("unknown tool or wrong arguments") from None
    if len(commands) > MAX_COMMANDS:
        raise ModelFailed("too many commands")
    _check_names(commands, situation)
    return commands


def _unpack(call: ToolCall) -> list[dict[str, Any]]:
    # Models fill what they were not told with null or "", and give an order number as a number.
    given = {name: text for name, raw in call["args"].items() if (text := _argument(raw))}
    if not call["name"].startswith(START):
        return [given | {"do": call["name"]}]
    start = {"do": "start", "flow": call["name"].removeprefix(START)}
    return [start, *({"do": "give", "name": name, "text": text} for name, text in given.items())]


def _argument(raw: object) -> object:
    if isinstance(raw, bool) or not isinstance(raw, str | int | float):
        return raw
    if len(text := clean(str(raw)).strip()) > MAX_ARGUMENT:
        raise ModelFailed("oversized argument")
    return text


def _check_names(commands: Sequence[Command], situation: Situation) -> None:
    flows = {flow.name: flow for flow in situation.flows}
    in_reach = [case.flow for case in open_cases(situation)]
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
