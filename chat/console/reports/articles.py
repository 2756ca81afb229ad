"""An article that was begun from a missed message."""

from typing import Any

from django.http import HttpRequest

from chat.console.display import whole_number
from chat.models import Input


def note_saved(request: HttpRequest, **kwargs: Any) -> None:
    """Only now has that message been dealt with."""
    if request.user.has_perm("reports.add_example"):
        Input.objects.filter(pk=whole_number(request.GET.get("missed", ""))).update(missed=False)
