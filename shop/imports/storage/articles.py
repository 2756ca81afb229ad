from collections.abc import Iterable, Mapping

from shop.imports.problems import Problem, Rejected
from shop.imports.storage.staging_tables import Counts
from shop.knowledge import bulk
from shop.knowledge.models import Article


def save_articles(articles: Iterable[Mapping[str, str]]) -> Counts:
    try:
        rows = list(articles)
        stored = dict(Article.objects.filter(demo=False).values_list("title", "body"))
        bulk.save_articles(rows)
    except ValueError as error:
        raise Rejected(Problem(str(error))) from None
    added = sum(row["title"] not in stored for row in rows)
    unchanged = sum(stored.get(row["title"]) == row["body"] for row in rows)
    return Counts(added=added, updated=len(rows) - added - unchanged, unchanged=unchanged)
