"""The demo shop's made-up policies: a file for each language, with the same articles in the same order."""

import re
from importlib.resources import files

from django.db import transaction

from agent.wording import Language
from shop.knowledge.embedding import embed_all
from shop.knowledge.models import Article, LoadedDemo

# How the first release wrote out what the articles quote.
WRITTEN_OUT = {"{{return_days}}": "30", "above {{refund_auto_limit}}": "above $50"}
WRITTEN_OUT |= {"{{refund_auto_limit}} 的": "50 美元的", "{{refund_auto_limit}}，": "50 美元，"}


def demo_articles(language: Language) -> dict[str, str]:
    text = files(__name__).joinpath(f"{language}.md").read_text(encoding="utf-8")
    parts = [part.strip() for part in re.split(r"^# (.+)$", text, flags=re.MULTILINE)[1:]]
    return dict(zip(parts[::2], parts[1::2], strict=True))


def load_demo() -> int:
    loaded = set(LoadedDemo.objects.values_list("title", flat=True))
    bodies = demo_articles("en") | demo_articles("zh")
    new = [title for title in bodies if title not in loaded]
    with transaction.atomic():
        for title in new:
            if LoadedDemo.objects.get_or_create(title=title)[1]:  # another process may be doing the same
                Article.objects.get_or_create(demo=True, title=title, defaults={"body": bodies[title]})
        _quote_rules(bodies)
    if new:
        embed_all()
    return len(new)


def _quote_rules(bodies: dict[str, str]) -> None:
    """In articles that were loaded with the figures written out, unless an operator has edited them."""
    for article in Article.objects.filter(demo=True, title__in=bodies).exclude(body__contains="{{"):
        old = new = bodies[article.title]
        for quote, figure in WRITTEN_OUT.items():
            old = old.replace(quote, figure)
        if article.body == old != new:
            article.body = new
            article.save()
