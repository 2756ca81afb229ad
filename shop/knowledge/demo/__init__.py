"""The demo shop's made-up policies: a file for each language, with the same articles in the same order."""

import re
from importlib.resources import files

from django.db import transaction

from agent.wording import Language
from shop.knowledge.embedding import embed_all
from shop.knowledge.models import Article, LoadedDemo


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
    if new:
        embed_all()
    return len(new)
