"""The help articles, for what a catalogue cannot say: engraving, gift cards, a warranty."""

from collections.abc import Collection

from agent.flows.messages import Message
from agent.flows.shopping.terms import is_chinese, same, terms_in
from agent.ports.knowledge import Knowledge
from agent.wording import verbatim


def article(knowledge: Knowledge, question: str, about: Collection[str] = ()) -> Message | None:
    """With `about`, it must hold one of those terms: a product's name alone can bring up a passage."""
    for passage in knowledge.search(question, "zh" if is_chinese(question) else "en"):
        text = f"{passage['title']} {passage['text']}"
        terms = terms_in(text)
        if not about or any(_shares(term, text) or any(same(term, t) for t in terms) for term in about):
            source = {"title": passage["title"], "url": passage["url"]}
            return Message(text=verbatim(passage["text"]), markdown=True, sources=[source])
    return None


def _shares(term: str, text: str) -> bool:
    """Unspaced Chinese is not cut into the same words twice, so two characters in common count."""
    return is_chinese(term) and any(term[at : at + 2] in text for at in range(len(term) - 1))
