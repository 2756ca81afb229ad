"""Pydantic's errors, in words for an operator and in their language."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from chat.console.display import worded


def in_words(error: Mapping[str, Any]) -> str:
    limits = error.get("ctx", {})
    if error["type"] == "value_error":  # a validator's own words
        return str(worded(next(iter(limits["error"].args), "")))
    if error["input"] == "" or error["type"] == "missing":
        return _("Fill this in.")
    number, whole = _("Enter a number, such as 12.5, with no unit or comma."), _("Enter a whole number.")
    wordings = {
        **dict.fromkeys(["decimal_parsing", "float_parsing", "finite_number"], number),
        **dict.fromkeys(["int_parsing", "int_from_float"], whole),
        **dict.fromkeys(
            ["decimal_max_digits", "decimal_whole_digits", "int_parsing_size"], _("This number is too large.")
        ),
        "decimal_max_places": _("Use at most %(decimal_places)s decimal places."),
        "greater_than": _("It must be above %(gt)s."),
        "greater_than_equal": _("It must be at least %(ge)s."),
        "less_than": _("It must be below %(lt)s."),
        "less_than_equal": _("It must be at most %(le)s."),
        "string_too_long": _("Use at most %(max_length)s characters."),
        "too_short": _("It needs more rows: at least %(min_length)s."),
        "too_long": _("It has too many rows: the limit is %(max_length)s."),
    }
    return wordings.get(error["type"], _("This value cannot be used.")) % limits
