"""The values that a message holds for a flow."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

from agent.understanding.commands import Give
from agent.understanding.phrasing import fold, pattern

if TYPE_CHECKING:
    from agent.flows.flow import Flow
    from agent.flows.value import Value

_ANY_WORDS = "some ordinary words"
_AROUND_A_VALUE = pattern(
    r"\b(?:my|the|it'?s|it|is|and|order|number|no|id|e-?mail|address|here|hi|hello|about|for|please|thanks"
    r"|ok|sure|yes)\b",
    r"我的?|订单号?|单号|邮箱|你好|[是和的]|[\W_](?<![\u3400-\u9fff])",
)


def takes_any_words(value: "Value") -> bool:
    """Like a reason, and unlike an email."""
    return value.options is None and value.read is not None and value.read(_ANY_WORDS) is not None


def spots_any_words(value: "Value") -> bool:
    """Like a shopper's need, which is the whole message."""
    return value.spot is not None and value.spot(_ANY_WORDS) is not None


@lru_cache(64)
def _spot(spot: Callable[[str], str | None], text: str) -> str | None:
    """Most flows look for the same values in the same message."""
    return spot(text)


def spotted(text: str, flow: "Flow") -> list[Give]:
    found = ((value.name, _spot(value.spot, text)) for value in flow.values if value.spot)
    return [Give(name=name, text=words) for name, words in found if words]


def given_with_request(text: str, flow: "Flow") -> list[Give]:
    """There are no options yet, so the flow gets the whole request to choose by when it has them."""
    later = [Give(name=value.name, text=text) for value in flow.values if value.options and not value.spot]
    return spotted(text, flow) + later


def holds_only(gives: list[Give], text: str) -> bool:
    """The message says nothing but these values."""
    rest = fold(text)
    for give in gives:
        rest = rest.replace(fold(give.text), " ")
    return bool(gives) and not _AROUND_A_VALUE.sub("", rest)
