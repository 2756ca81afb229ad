"""The public page that a citation links to."""

import nh3
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt

from agent.answers.terms import language_of
from shop.knowledge.models import Article
from shop.knowledge.quotes import filled

POLICY = (
    "default-src 'none'; style-src 'self'; img-src 'self' https:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


@require_safe
@cache_control(no_cache=True)
def article(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Article.objects.in_use(), pk=pk)
    context = {
        "article": found,
        "body": _as_html(filled(found.body)),
        "chinese": language_of(found.body) == "zh",
        "shop": settings.STILLHERE_SHOP_NAME,
    }
    response = render(request, "knowledge/article.html", context)
    response["Content-Security-Policy"] = POLICY
    return response


def _as_html(markdown: str) -> SafeString:
    return mark_safe(nh3.clean(_MARKDOWN.render(markdown), url_schemes={"http", "https", "mailto", "tel"}))
