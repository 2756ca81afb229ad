"""The queue and the inbox: a list beside whichever of its rows is open. Both keep themselves fresh."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict

from chat.console.base import PageAdmin
from chat.console.display import whole_number

ROWS = 25
FILTERS = ("show", "flow", "status", "q", "page")


@dataclass
class Row:
    pk: Any
    title: str
    since: datetime
    figure: str = ""
    lines: list[str] = field(default_factory=list)
    tags: list[tuple[str, Any]] = field(default_factory=list)  # a CSS class, and the words


class Workspace(PageAdmin):
    tabs: dict[str, Any]  # the first is the default

    def listed(self, request: HttpRequest, tab: str) -> QuerySet[Any]:
        raise NotImplementedError

    def found(self, term: str) -> QuerySet[Any]:
        raise NotImplementedError

    def rows(self, keys: list[Any]) -> list[Row]:
        raise NotImplementedError

    def changelist_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return self.render(request, None)

    def render(self, request: HttpRequest, obj: Any, **context: Any) -> HttpResponse:
        term, tab = request.GET.get("q", "").strip(), self.tab(request)
        page = max(whole_number(request.GET.get("page", "")), 1)
        # The keys come first, so that only what is shown is joined and decrypted. Nothing is counted.
        everything = self.found(term) if term else self.listed(request, tab)
        keys = list(everything.values_list("pk", flat=True)[(page - 1) * ROWS : page * ROWS + 1])
        listing = {
            "tabs": self.tabs,
            "tab": "" if term else tab,
            "term": term,
            "rows": sorted(self.rows(keys[:ROWS]), key=lambda row: keys.index(row.pk)),
            "previous": page - 1,
            "next": page + 1 if len(keys) > ROWS else None,
            "filters": filters_of(request),
        }
        return super().render(request, obj, listing=listing, **context)

    def tab(self, request: HttpRequest) -> str:
        asked = request.GET.get("show", "")
        return asked if asked in self.tabs else next(iter(self.tabs))


def filters_of(request: HttpRequest) -> str:
    kept = QueryDict(mutable=True)
    kept.update({name: request.GET[name] for name in FILTERS if request.GET.get(name)})
    return f"?{kept.urlencode()}" if kept else ""
