"""What operators have taught, as this process last read it. So it takes effect with no restart."""

import time
from typing import Any

from django.db import connection

from agent import wording
from chat.console.reports.models import Example, Wording

FRESH_SECONDS = 1
# A wording is changed by replacing its row, so counts and newest ids show every change.
VERSION = """
    SELECT (SELECT ARRAY[count(*), max(id)] FROM reports_example),
           (SELECT ARRAY[count(*), max(id)] FROM reports_wording)
"""

examples: dict[str, list[str]] = {}  # by intent
_wordings: wording.Wordings = {}
_version: object = None
_read_at = float("-inf")


def wordings(**kwargs: Any) -> wording.Wordings:
    refresh()
    return _wordings


def refresh() -> None:
    global examples, _wordings, _version, _read_at
    if time.monotonic() - _read_at < FRESH_SECONDS:
        return
    with connection.cursor() as cursor:
        cursor.execute(VERSION)
        version = cursor.fetchone()
    if version != _version:
        taught: dict[str, list[str]] = {}
        for intent, text in Example.objects.order_by("pk").values_list("intent", "text"):
            taught.setdefault(intent, []).append(text)
        _wordings = {row.reply: wording.Wording(row.en, row.zh) for row in Wording.objects.all()}
        examples = taught
    _version, _read_at = version, time.monotonic()
