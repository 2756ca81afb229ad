"""Articles in and out in bulk. An article is known by its title."""

from collections.abc import Iterable, Iterator, Mapping

from django.db import transaction

from agent.text import clean
from shop.knowledge.embedding import embed_all
from shop.knowledge.models import MAX_BODY, MAX_TITLE, Article
from shop.knowledge.search_index import index

MAX_ARTICLES = 100_000
BATCH = 50  # small, since PostgreSQL ends a transaction that is idle for a few seconds


def save_articles(rows: Iterable[Mapping[str, str]]) -> int:
    """All of them, or none and a ValueError. Returns how many there were, changed or not."""
    bodies = _checked(rows)
    titles = list(bodies)
    with transaction.atomic():
        for start in range(0, len(titles), BATCH):
            _save_changed({title: bodies[title] for title in titles[start : start + BATCH]})
        # Minutes of work for a large import, and the articles can be found by their words meanwhile.
        transaction.on_commit(embed_all, robust=True)
    return len(bodies)


def export_articles() -> Iterator[dict[str, str]]:
    for title, body in Article.objects.in_use().order_by("pk").values_list("title", "body").iterator(200):
        yield {"title": title, "body": body}


def _checked(rows: Iterable[Mapping[str, str]]) -> dict[str, str]:
    bodies: dict[str, str] = {}
    for number, row in enumerate(rows, 1):
        title = " ".join(clean(row.get("title") or "").split())
        body = clean(row.get("body") or "").replace("\r\n", "\n").strip()
        where = f'Article {number} ("{title[:60]}")' if title else f"Article {number}"
        if number > MAX_ARTICLES:
            raise ValueError(f"There are more than {MAX_ARTICLES:,} articles.")
        for name, text, limit in ("title", title, MAX_TITLE), ("body", body, MAX_BODY):
            if not text:
                raise ValueError(f"{where} has no {name}.")
            if len(text) > limit:
                raise ValueError(f"{where} has a {name} of more than {limit:,} characters.")
        if bodies.setdefault(title, body) != body:
            raise ValueError(f"{where} has the title of an earlier one, and another body.")
    return bodies


def _save_changed(bodies: dict[str, str]) -> None:
    saved = dict(Article.objects.filter(demo=False, title__in=bodies).values_list("title", "body"))
    changed = [Article(title=title, body=body) for title, body in bodies.items() if saved.get(title) != body]
    if changed:
        Article.objects.bulk_create(
            changed,
            update_conflicts=True,
            unique_fields=["demo", "title"],
            update_fields=["body", "updated_at"],
        )
        index(changed)
