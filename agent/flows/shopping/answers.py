"""The answer to a question about products."""

import re
from collections.abc import Sequence

from agent.flows.messages import PERSON
from agent.flows.shopping import facts, replies
from agent.flows.shopping.articles import article
from agent.flows.shopping.draft import Answer, Draft
from agent.flows.shopping.names import MAX_FAMILIES, details, families, name_of
from agent.flows.shopping.one_product import MAX_DETAILS, describe, offer_what_it_lacks
from agent.flows.shopping.several_products import compare, describe_several, those_compared
from agent.flows.shopping.terms import Word, is_chinese
from agent.ports.shop import Product

MAX_QUOTED = 3
_DETAILS = ("topic", "colour", "material", "feature", "connection", "size")


def answer_to(draft: Draft) -> Answer:
    subject, answer = draft.subject, draft.answer
    groups = families(subject.products)
    answer.listed = answer.current = [draft.typical(group) for group in groups[:MAX_FAMILIES]]
    answer.pinned = bool(subject.pinned)
    if subject.missing:
        answer.parts.append(replies.NO_SUCH(name=subject.missing))
    is_unanswered = draft.unknown and draft.findings.is_empty and not draft.aspects - {"options"}
    if is_unanswered:
        _admit(draft, groups)
        # Words that were not understood may yet ask for something that the listing has.
        if answer.parts and not answer.article and len(groups) == 1 and not draft.unknown[0].section:
            names = list(details(groups[0][0]))[:MAX_DETAILS]
            answer.parts[-1:-1] = facts.attributes(None, groups[0], names)
    elif len(compared := those_compared(draft, groups)) > 1:
        compare(draft, compared)
    elif len(groups) > 1:
        describe_several(draft, groups)
    else:
        describe(draft, groups[0])
    if draft.unknown and not is_unanswered:
        _admit(draft, groups)
    if len(groups) == 1:
        offer_what_it_lacks(draft, groups[0][0])
    return answer


def _admit(draft: Draft, groups: Sequence[list[Product]]) -> None:
    """What the listing does not say, an article may. Otherwise a person can find out."""
    answer, is_of_a_service = draft.answer, draft.subject.inquiry.is_of_a_service
    terms = [] if is_of_a_service else [word.term for word in draft.unknown]
    answer.article = article(draft.ports.knowledge, draft.message, terms)
    if answer.article and (is_of_a_service or not any(word.section for word in draft.unknown)):
        return
    asked = _things_asked(draft.unknown, draft.subject.text)
    if is_of_a_service or not asked:
        answer.parts.append(replies.NO_SERVICE() if is_of_a_service else replies.NOT_THAT())
    else:
        reply = replies.NONE_SAYS if groups[1:] else replies.NOT_SAID
        answer.parts.append(reply(name=name_of(groups[0][0]), words=replies.quoted(asked)))
    answer.parts.append(replies.BUT_AN_ARTICLE() if answer.article else replies.TEAM_CAN_TELL())
    answer.choices = [PERSON()]


def _things_asked(words: Sequence[Word], text: str) -> list[str]:
    """Those fit to quote. Scattered words name nothing, and unlisted Chinese may be cut in mid-word."""
    phrases = _phrases([word for word in words if word.section or not is_chinese(word.written)], text)
    if len(phrases) == 1 and len(phrases[0].split()) <= MAX_QUOTED:
        return phrases
    return _phrases([word for word in words if word.section in _DETAILS], text)[:MAX_QUOTED]


def _phrases(words: Sequence[Word], text: str) -> list[str]:
    """Neighbours stay together, as the customer wrote them: "backlit keyboard"."""
    found: list[str] = []
    for word in words:
        joined = found and re.search(rf"{re.escape(found[-1])}[ -]?{re.escape(word.written)}", text)
        found = [*found[:-1], joined[0]] if joined else [*found, word.written]
    return found
