import numpy as np
import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from shop.knowledge import by_meaning, embedding
from shop.knowledge.models import Article, Passage, Posting
from shop.knowledge.search import ArticleSearch

ARTICLES = {
    "Return policy": "You can return an item within 30 days of delivery.",
    "退货政策": "签收后 30 天内可以退货。",
    "Warranty": "Laptops have a warranty of 2 years.",
    "Dogs and cats": "Dogs and cats are welcome in our showroom.",
    "运费": "标准快递的运费是 5 元，满 75 元包邮。",
}


@pytest.fixture(autouse=True)
def articles(db):
    return {title: Article.objects.create(title=title, body=body) for title, body in ARTICLES.items()}


@pytest.fixture(params=["with the encoder", "lexical only"])
def either_way(request):
    if request.param == "lexical only":
        request.getfixturevalue("no_encoder")


@pytest.mark.parametrize(
    ("question", "language", "title"),
    [
        ("what's your return policy?", "en", "Return policy"),
        ("你们的退货政策是什么", "zh", "退货政策"),
        ("laptop warrnaty", "en", "Warranty"),
        ("运费多少", "zh", "运费"),
        ("笔记本电脑有保修吗", "zh", "Warranty"),
        ("how much is postage?", "en", "运费"),
    ],
)
def test_it_finds_the_article_in_the_customers_language_or_else_in_the_other(
    either_way, titles, question, language, title
):
    assert titles(question, language) == [title]


@pytest.mark.parametrize(
    "question",
    [
        "what is your policy on hiring interns?",
        "明天天气怎么样",
        "",
        "the",
        "\0\ud800",
        "%' OR 1=1 --",
        "ab " * 9999,
    ],
    ids=range(7),
)
def test_it_finds_nothing_rather_than_something_irrelevant(either_way, titles, question):
    assert titles(question) == []


def test_meaning_finds_what_shares_no_word(titles, settings):
    assert titles("欢迎猫和狗吗", "zh") == ["Dogs and cats"]

    settings.STILLHERE_ENCODER = "none"
    assert titles("欢迎猫和狗吗", "zh") == []


def test_a_long_article_answers_with_the_section_that_was_asked_about(either_way):
    body = "## Gift wrapping\n\nWrapping costs $3.\n\n## Engraving\n\nEngraving takes a week."
    article = Article.objects.create(title="Extras", body=body)

    assert ArticleSearch().search("do you do engraving?", "en") == [
        {"title": "Extras", "text": "**Engraving**\n\nEngraving takes a week.", "url": f"/help/{article.pk}"}
    ]


def test_a_rare_word_tells_apart_articles_that_are_otherwise_alike(either_way, titles):
    for number in range(4800, 4830):
        Article.objects.create(title=f"Resetting the ZX{number}", body="Hold the button to reset it.")

    assert titles("how do I reset my zx4821?")[0] == "Resetting the ZX4821"


def test_an_edit_and_a_deletion_take_effect_at_once(either_way, titles, articles):
    assert titles("laptop warranty") == ["Warranty"]
    warranty = articles["Warranty"]

    warranty.body = "Laptops have a warranty of 3 years."
    warranty.save()
    assert [passage["text"] for passage in ArticleSearch().search("laptop warranty", "en")] == [warranty.body]

    warranty.delete()
    assert titles("laptop warranty") == []
    assert not Posting.objects.filter(term="laptop").exists()


class Resized:
    """The real encoder, as another one with vectors of another size."""

    def __init__(self, dimensions):
        self.real, self.dimensions, self.fingerprint = embedding.current_encoder(), dimensions, "other"

    def encode(self, texts):
        vectors = np.tile(self.real.encode(texts), 2)[:, : self.dimensions]
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@pytest.mark.parametrize("dimensions", [300, 384, 768])
def test_searches_go_on_after_a_change_of_encoder_and_embed_anew(titles, monkeypatch, dimensions):
    call_command("embed_articles")
    other = Resized(dimensions)
    monkeypatch.setattr(by_meaning, "current_encoder", lambda: other)
    monkeypatch.setattr(embedding, "AT_ONCE", 2)

    assert [titles("laptop warranty") for _ in range(3)] == [["Warranty"]] * 3

    assert {len(passage.embedding) for passage in Passage.objects.filter(encoder__endswith="other")} == {
        dimensions
    }
    assert titles("欢迎猫和狗吗", "zh") == ["Dogs and cats"]


def test_a_search_does_not_wait_for_a_backlog_and_finds_what_is_in_it(titles, monkeypatch):
    monkeypatch.setattr(embedding, "BACKLOG", 3)

    assert titles("laptop warranty") == ["Warranty"]
    assert Passage.objects.exclude(embedding=None).count() == 1


def test_the_vector_query_goes_through_the_hnsw_index(titles):
    with CaptureQueriesContext(connection) as queries:
        titles("laptop warranty")
    [nearest] = [query["sql"] for query in queries if "<#>" in query["sql"]]

    with connection.cursor() as cursor:
        cursor.execute(f"EXPLAIN {nearest}")
        assert "passage_nearest_384" in str(cursor.fetchall())


def test_the_index_can_be_built_anew(titles, no_encoder):
    Posting.objects.all().delete()

    call_command("embed_articles", "--reindex")

    assert titles("laptop warranty") == ["Warranty"]
