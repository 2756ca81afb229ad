from collections.abc import AsyncIterator
from itertools import islice
from typing import Any

from asgiref.sync import sync_to_async
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from shop.imports import uploads
from shop.imports.exports import as_csv
from shop.imports.forms import ColumnsForm, OptionsForm, UploadForm
from shop.imports.models import Upload
from shop.imports.tasks import discard_abandoned_uploads

# Downloading a table shows no more than its list in the admin does, and so takes that list's permission.
DOWNLOADS = {
    "orders": (_("Orders"), "shop.view_order"),
    "products": (_("Products"), "shop.view_product"),
    "articles": (_("Articles"), "knowledge.view_article"),
    "refunds": (_("Refunds"), "shop.view_refund"),
}


@admin.register(Upload)
class UploadAdmin(ModelAdmin):
    actions = None
    list_before_template = "admin/imports/downloads.html"
    list_display = ["name", "kind", "state", "uploaded_by", "uploaded_at"]
    list_select_related = ["uploaded_by"]

    def has_view_permission(self, request: HttpRequest, obj: Upload | None = None) -> bool:
        return request.user.has_perm("imports.import_data")

    has_add_permission = has_view_permission

    def has_change_permission(self, request: HttpRequest, obj: Upload | None = None) -> bool:
        return False

    has_delete_permission = has_change_permission

    @admin.display(description=_("status"), ordering="status")
    def state(self, upload: Upload) -> str:
        return gettext("Interrupted") if upload.is_stalled else upload.get_status_display()

    def get_urls(self) -> list[URLPattern]:
        download = self.admin_site.admin_view(self.download_view)
        return [path("download/<slug:kind>.csv", download, name="imports_download"), *super().get_urls()]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        downloads = {
            kind: label for kind, (label, needs) in DOWNLOADS.items() if request.user.has_perm(needs)
        }
        return super().changelist_view(request, {"downloads": downloads})

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
        if not form.is_valid():
            return self._page(request, "upload", title=gettext("Import a file"), form=form)
        discard_abandoned_uploads()
        upload = Upload.objects.create(
            **form.cleaned_data,
            name=form.cleaned_data["file"].name,
            language=request.LANGUAGE_CODE,
            uploaded_by_id=request.user.pk,
        )
        uploads.queue(upload.pk, upload.attempt)
        return redirect("admin:imports_upload_change", upload.pk)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (upload := self.get_object(request, object_id)) is None:
            raise Http404
        data = request.POST if request.method == "POST" else None
        form, columns = OptionsForm(upload, data), ColumnsForm(upload, data)
        if form.is_bound and self._act(request, upload, form, columns):
            return redirect(request.path)
        settles = {problem["option"] for problem in upload.problems}
        context = {"original": upload, "state": self.state(upload), "form": form, "settles": settles}
        response = self._page(request, "progress", title=upload.name, columns=columns, **context)
        if upload.is_busy:
            response["Refresh"] = "10" if upload.is_stalled else "1"
        return response

    def download_view(self, request: HttpRequest, kind: str) -> StreamingHttpResponse:
        if kind not in DOWNLOADS:
            raise Http404
        if not request.user.has_perm(DOWNLOADS[kind][1]):
            raise PermissionDenied
        headers = {"Content-Disposition": f'attachment; filename="{kind}.csv"'}
        return StreamingHttpResponse(_chunks(kind), content_type="text/csv; charset=utf-8", headers=headers)

    def _act(self, request: HttpRequest, upload: Upload, form: OptionsForm, columns: ColumnsForm) -> bool:
        """False if the options need correcting."""
        button = request.POST.get("button", "")
        if request.POST.get("attempt") != str(upload.attempt):
            messages.warning(request, gettext("This import has moved on since that page was shown."))
        elif button == "retry":
            uploads.retry(upload)
        elif button == "discard":
            uploads.discard(upload)
        elif not form.is_valid() or columns.errors:
            return False
        elif (
            button == "confirm"
            and not form.has_changed()
            and not (columns.is_bound and columns.has_changed())
        ):
            uploads.confirm(upload)
        else:  # what is imported is always what was previewed
            uploads.check(upload, form.cleaned_data | columns.options())
        return True

    def _page(self, request: HttpRequest, template: str, **context: Any) -> TemplateResponse:
        context = {**self.admin_site.each_context(request), "opts": self.opts, **context}
        return TemplateResponse(request, f"admin/imports/{template}.html", context)


async def _chunks(kind: str) -> AsyncIterator[str]:
    """Under ASGI, Django would read an ordinary iterator into memory before it sent the first byte."""
    lines = as_csv(kind)
    while chunk := await sync_to_async(lambda: "".join(islice(lines, 1_000)))():
        yield chunk
