"""Hybrid search. Two indexes nominate passages, and each is then judged by meaning and by words together."""

from agent.answers.terms import language_of, terms
from agent.ports import knowledge
from agent.text import clean
from agent.wording import Language
from shop.knowledge.by_meaning import Meaning
from shop.knowledge.by_words import Words
from shop.knowledge.models import Passage, demo_is_in_use
from shop.knowledge.quotes import filled
from shop.knowledge.relevance import Match, choose

MAX_QUESTION = 1000
MAX_TERMS = 32
NOMINEES = 10  # from each index


class ArticleSearch:
    def search(self, question: str, language: Language) -> list[knowledge.Passage]:
        return [_cite(match.passage) for match in choose(_matches(clean(question[:MAX_QUESTION])), language)]


def _matches(question: str) -> list[Match]:
    if not (asked := list(dict.fromkeys(terms(question)))[:MAX_TERMS]):
        return []
    demo, language = demo_is_in_use(), language_of(question)
    words, meaning = Words.of(asked, demo), Meaning.of(question, demo)
    nominees = words.best(NOMINEES) + (meaning.best(NOMINEES) if meaning else [])
    shares = words.shares_in(nominees)
    passages = Passage.objects.filter(pk__in=nominees).select_related("article").defer("article__body")
    return [
        Match(
            passage,
            meaning=meaning.similarity_to(passage) if meaning else None,
            words=shares[passage.pk],
            same_language=passage.language == language,
        )
        for passage in passages.order_by("pk")
    ]


def _cite(passage: Passage) -> knowledge.Passage:
    heading = f"**{passage.heading}**\n\n" if passage.heading else ""
    article = passage.article
    return {"title": article.title, "text": filled(heading + passage.text), "url": article.get_absolute_url()}
