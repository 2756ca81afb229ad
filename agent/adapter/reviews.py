"""An interrupt as an operator sees it: plain data that says what is asked, and what may be answered."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, NotRequired, TypedDict

from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool
from pydantic_core import to_jsonable_python

Verb = Literal["approve", "edit", "reject", "respond"]
VERBS: tuple[Verb, ...] = ("approve", "edit", "reject", "respond")
INBOX_FLAGS = dict(zip(VERBS, ("allow_accept", "allow_edit", "allow_ignore", "allow_respond"), strict=True))


class Call(TypedDict):
    name: str
    args: dict[str, Any]
    description: str
    allowed: list[Verb]
    schema: NotRequired[dict[str, Any]]  # of `args`


class Review(TypedDict):
    # The middleware's two modes, agent-inbox's, any other `interrupt`, and `interrupt_before` or `_after`.
    shape: Literal["batched", "per_call", "inbox", "value", "breakpoint"]
    calls: list[Call]
    value: NotRequired[Any]
    schema: NotRequired[dict[str, Any] | None]  # of the whole answer


def as_json(value: Any) -> Any:
    return to_jsonable_python(value, fallback=repr, bytes_mode="base64", inf_nan_mode="strings")


def review_of(value: Any, schema: Any, tools: Mapping[str, BaseTool]) -> Review:
    """What only resembles a known shape is shown as the value that it is."""
    value = as_json(value)
    try:
        review = _of_calls(value, schema)
    except (LookupError, TypeError, ValueError, AttributeError):
        review = None
    if not (review and review["calls"] and all(call["allowed"] for call in review["calls"])):
        return Review(shape="value", calls=[], value=value, schema=schema)
    for call in review["calls"]:
        if call["name"] in tools and "schema" not in call:
            call["schema"] = as_json(convert_to_openai_tool(tools[call["name"]])["function"]["parameters"])
    return review


def _of_calls(value: Any, schema: Any) -> Review | None:
    match value:
        case {"action_requests": requests, "review_configs": configs}:
            by_name = {config["action_name"]: config for config in configs}
            calls = [_call(each, each["name"], **_permitted(by_name[each["name"]])) for each in requests]
            return Review(shape="batched", calls=calls, schema=schema)
        case {"type": "tool_approval", "name": name}:
            allowed = list(_types_in(schema)) if schema else VERBS
            return Review(shape="per_call", calls=[_call(value, name, allowed)], schema=schema)
        case {"action_request": _}:
            return _of_calls([value], schema)
        case [{"action_request": _}, *_]:
            return Review(shape="inbox", calls=[_inbox_call(each) for each in value], schema=schema)
    return None


def _call(request: dict[str, Any], name: str, allowed: Any, schema: Any = None) -> Call:
    call = Call(
        name=str(name),
        args=dict(request.get("args") or {}),
        description=str(request.get("description") or ""),
        allowed=[verb for verb in VERBS if verb in allowed],
    )
    if schema:
        call["schema"] = schema
    return call


def _permitted(config: dict[str, Any]) -> dict[str, Any]:
    return {"allowed": config["allowed_decisions"], "schema": config.get("args_schema")}


def _inbox_call(asked: dict[str, Any]) -> Call:
    request = {**asked["action_request"], "description": asked.get("description")}
    allowed = [verb for verb, flag in INBOX_FLAGS.items() if asked["config"].get(flag)]
    return _call(request, request["action"], allowed)


def _types_in(schema: dict[str, Any]) -> Iterator[str]:
    """The middleware's schema is one decision's, or a union that is told apart by `type`."""
    if "discriminator" in schema:
        yield from schema["discriminator"]["mapping"]
    else:
        yield schema["properties"]["type"]["const"]
