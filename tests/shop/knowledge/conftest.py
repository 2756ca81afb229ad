import pytest

from shop.knowledge.search import ArticleSearch


@pytest.fixture
def no_encoder(settings):
    settings.STILLHERE_ENCODER = "none"


@pytest.fixture
def titles(db):
    def titles(question, language="en"):
        return [passage["title"] for passage in ArticleSearch().search(question, language)]

    return titles
