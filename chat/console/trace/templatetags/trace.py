"""Template filters for the trace's pages."""

import json
from typing import Any

from django import template
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from agent.wording import localise

register = template.Library()

LINE = 70
BOOKKEEPING = ("completed_steps", "consumed")
LABELS = {
    "message": _("Customer"),
    "decision": _("Operator's decision"),
    "signal": _("Word from the shop"),
    "timer": _("Timer"),
    "retry": _("Retry"),
    "resume": _("Back to the assistant"),
    "migration": _("Move to a newer version"),
    "errand": _("Prepared by an operator"),
    "rewind": _("Rewind"),
    "restored": _("Goes back to the question that it was asking. A pending approval is withdrawn."),
    "closed": _("Was opened later, so it is cancelled. A pending approval is withdrawn."),
    "acted": _("Has asked the shop to act, so it stays as it is."),
    "decided": _("Had just been decided by an operator, so it stays as it is."),
    "migrated": _("Has moved to a newer version of its flow, so it stays as it is."),
    "pruned": _("Its checkpoints of that time have been pruned, so it stays as it is."),
}


@register.filter
def worded(data: Any) -> Any:
    # Not the one in `chat.console`: the theme loads every tag library while that is being imported.
    return localise(data, "zh" if get_language() == "zh-hans" else "en")


@register.filter
def label(name: str) -> str:
    return str(LABELS.get(name, name))


@register.filter
def pretty(value: Any) -> str:
    value = worded(value)
    line = json.dumps(value, ensure_ascii=False)
    return line if len(line) <= LINE else json.dumps(value, ensure_ascii=False, indent=2)


@register.filter
def telling(changes: dict[str, Any]) -> list[str]:
    return [key for key in changes if key not in BOOKKEEPING]


@register.filter
def differences(changes: dict[str, dict[str, Any]]) -> list[tuple[str, str, str]]:
    """Key, what went and what came. Of a list that only grew, the new items."""
    rows = []
    for key in sorted(changes, key=lambda key: key in BOOKKEEPING):
        old, new = changes[key]["before"], changes[key]["after"]
        if isinstance(old, list) and isinstance(new, list) and new[: len(old)] == old:
            new, old = new[len(old) :], None
        rows.append((key, "" if old is None else pretty(old), "" if new is None else pretty(new)))
    return rows
