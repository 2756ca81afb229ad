from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from agent.wording import Language
from shop.knowledge import quotes
from shop.knowledge.models import Article, demo_is_in_use
from shop.signals import article_saved


class ArticleForm(forms.ModelForm):
    def clean_body(self) -> str:
        body: str = self.cleaned_data["body"]
        if unknown := quotes.unknown_in(body):
            raise forms.ValidationError(
                gettext("No rule has this name: %(names)s") % {"names": ", ".join(unknown)}
            )
        return body


@admin.register(Article)
class ArticleAdmin(ModelAdmin):
    list_display = ["title", "demo", "updated_at"]
    list_filter = ["demo"]
    search_fields = ["title", "body"]
    search_help_text = _("Words of the title or the body")
    ordering = ["demo", "title"]
    form = ArticleForm
    fields = ["title", "body", "demo", "quotable"]
    readonly_fields = ["quotable"]
    warn_unsaved_form = True

    @admin.display(description=_("Rules that the body can quote"))
    def quotable(self, article: Article) -> str:
        language: Language = "zh" if get_language() == "zh-hans" else "en"
        rules = [
            (f"{{{{{name}}}}}", rule.value[language], rule.label[language])
            for name, rule in quotes.rules().items()
        ]
        return format_html(
            "<ul>{}</ul>", format_html_join("", "<li><code>{}</code> → <b>{}</b> · {}</li>", rules)
        )

    def render_change_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if demo_is_in_use() and (count := Article.objects.count()):
            warning = gettext(
                "The assistant answers from the demo's articles (%(count)s). Saving one of your own switches "
                "them all off. Tick “demo” to keep this one among them."
            )
            messages.warning(request, warning % {"count": count})
        return super().render_change_form(request, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Article, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        article_saved.send(Article, request=request)

    def get_deleted_objects(self, objs: Iterable[Article], request: HttpRequest) -> tuple[Any, ...]:
        """Without the hundreds of index rows that go with each article."""
        titles = [article.title for article in objs]
        return titles, {Article._meta.verbose_name_plural: len(titles)}, set(), []
