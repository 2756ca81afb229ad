import pytest

from shop.knowledge.bulk import export_articles, save_articles
from shop.knowledge.models import MAX_BODY, Article, Passage

pytestmark = pytest.mark.django_db

RETURNS = {"title": "Returns", "body": "Within 30 days."}
WARRANTY = {"title": "保修", "body": "保修两年。"}


def test_a_second_import_updates_and_embeds_only_what_changed(django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        assert save_articles([RETURNS, WARRANTY]) == 2
    links = [article.get_absolute_url() for article in Article.objects.order_by("pk")]
    longer = RETURNS | {"body": "Within 60 days."}

    assert save_articles([longer, WARRANTY]) == 2

    assert list(export_articles()) == [longer, WARRANTY]
    assert [article.get_absolute_url() for article in Article.objects.order_by("pk")] == links
    assert [passage.text for passage in Passage.objects.filter(embedding=None)] == ["Within 60 days."]


@pytest.mark.parametrize(
    ("row", "error"),
    [
        ({"body": "Text"}, "Article 2 has no title"),
        ({"title": "Empty", "body": " \0"}, r'Article 2 \("Empty"\) has no body'),
        ({"title": "x" * 301, "body": "Text"}, "title of more than 300"),
        ({"title": "Long", "body": "x" * (MAX_BODY + 1)}, "body of more than 200,000"),
        ({"title": " Returns ", "body": "Never."}, "title of an earlier one"),
    ],
)
def test_one_bad_row_saves_nothing(row, error):
    with pytest.raises(ValueError, match=error):
        save_articles([RETURNS, row])

    assert not Article.objects.exists()
