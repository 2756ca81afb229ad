from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from shop.knowledge.models import Article


@admin.register(Article)
class ArticleAdmin(ModelAdmin):
    list_display = ["title", "demo", "updated_at"]
    list_filter = ["demo"]
    search_fields = ["title", "body"]
    search_help_text = _("Words of the title or the body")
    ordering = ["demo", "title"]
    fields = ["title", "body", "demo"]
    warn_unsaved_form = True

    def get_deleted_objects(self, objs: Iterable[Article], request: HttpRequest) -> tuple[Any, ...]:
        """Without the hundreds of index rows that go with each article."""
        titles = [article.title for article in objs]
        return titles, {Article._meta.verbose_name_plural: len(titles)}, set(), []
