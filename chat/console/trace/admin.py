"""The audit of rewinds and retries, and the routes of the trace's pages."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _
from unfold.decorators import display

from chat.console.base import ReadOnlyAdmin
from chat.console.trace.models import Intervention

PAGES = {
    "conversation": "conversation/<uuid:key>/",
    "case": "case/<uuid:key>/",
    "replay": "replay/<uuid:key>/<uuid:checkpoint>/",
    "rewind": "rewind/<uuid:key>/<int:turn>/",
}


def lazy_view(name: str) -> Callable[..., HttpResponse]:
    """The views load LangGraph, which a web process needs for nothing else."""
    return lambda request, **keys: import_string(f"chat.console.trace.views.{name}")(request, **keys)


@admin.register(Intervention)
class InterventionAdmin(ReadOnlyAdmin):
    list_display = fields = ["at", "kind", "operator", "why", "trace"]
    list_display_links = None
    list_filter = ["kind"]
    list_select_related = ["operator"]
    ordering = ["-id"]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("trace.view_trace")

    def get_urls(self) -> list[URLPattern]:
        pages = [
            path(route, self.admin_site.admin_view(lazy_view(name)), name=f"trace_{name}")
            for name, route in PAGES.items()
        ]
        return [*pages, *super().get_urls()]

    @display(description=_("conversation"))
    def trace(self, row: Intervention) -> str:
        url = reverse("admin:trace_conversation", args=[row.conversation_id])
        return format_html('<a class="link" href="{}">{}</a>', url, str(row.conversation_id)[:8])
