"""The kinds of admin page that the console is built from."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.text import capfirst
from unfold.admin import ModelAdmin


class ReadOnlyAdmin(ModelAdmin):
    """Rows that the product writes, and operators only read."""

    show_full_result_count = False
    list_per_page = 25

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


class PageAdmin(ReadOnlyAdmin):
    """A list in which each row has a page of its own, in place of Django's form."""

    def page(self, request: HttpRequest, obj: Any) -> HttpResponse:
        raise NotImplementedError

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (obj := self.get_object(request, object_id)) is None:
            raise Http404
        return self.page(request, obj)

    def render(self, request: HttpRequest, obj: Any, **context: Any) -> HttpResponse:
        """A page that refreshes itself names its live regions in a header, and gets no frame."""
        live = request.headers.get("X-Live", "").split()
        title = f"{self.opts.verbose_name} {obj}" if obj else str(self.opts.verbose_name_plural)
        shared = {"opts": self.opts, "original": obj, "title": capfirst(title), "live": live}
        frame = {} if live else self.admin_site.each_context(request)
        template = f"console/{self.opts.model_name if obj else 'page'}.html"
        return TemplateResponse(request, template, {**frame, **shared, **context})


class SinglePage(ModelAdmin):
    """An entry in the navigation that is one page, and no list of its model's rows."""

    def page(self, request: HttpRequest) -> HttpResponse:
        raise NotImplementedError

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        return [self.route("", self.page, f"{self.opts.app_label}_{self.opts.model_name}_changelist")]

    def route(self, at: str, view: Callable[..., HttpResponse], name: str) -> URLPattern:
        def permitted(request: HttpRequest, **keys: Any) -> HttpResponse:
            if not self.has_view_permission(request):
                raise PermissionDenied
            return view(request, **keys)

        return path(at, self.admin_site.admin_view(permitted), name=name)

    def render(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        shared = {"opts": self.opts, "title": capfirst(self.opts.verbose_name_plural)}
        return TemplateResponse(request, template, self.admin_site.each_context(request) | shared | context)


def require(request: HttpRequest, permission: str) -> None:
    if not request.user.has_perm(permission):
        raise PermissionDenied
