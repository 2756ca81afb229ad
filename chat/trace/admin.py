from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import URLPattern, path

from chat.admin.base import ReadOnlyAdmin
from chat.trace.models import Intervention


@admin.register(Intervention)
class InterventionAdmin(ReadOnlyAdmin):
    list_display = fields = ["at", "kind", "operator", "why"]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("trace.view_trace")

    def get_urls(self) -> list[URLPattern]:
        page = self.admin_site.admin_view(lambda request, key: self.changelist_view(request))
        return [
            path("conversation/<uuid:key>/", page, name="trace_conversation"),
            path("case/<uuid:key>/", page, name="trace_case"),
            *super().get_urls(),
        ]
