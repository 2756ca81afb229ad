"""From an operator's words to a query. Every word is used or is known filler, or else there is no answer."""

import re
from datetime import date
from typing import Any

from agent.flows.sales import dates, filters, measures, replies, vocabulary
from agent.flows.sales.names import ProductNames
from agent.flows.sales.periods import DAY, Period
from agent.flows.sales.query import TIMES, CannotAnswer, Query, category, completed
from agent.flows.sales.sentence import UNKNOWN, Entry, Sentence
from agent.flows.sales.timeframe import Timeframe
from agent.ports.sales import Sales
from agent.understanding.patterns import fold, pattern
from agent.wording import listing

DEFAULT_DAYS = 30
MAX_LENGTH = 500
_EDGE = "(?!(?<=[a-z0-9])[a-z0-9])"  # not within a word
_CARRIES_ON = pattern(r"^ *and\b")
_QUOTED = pattern(r'"[^"]+"')


def query_of(words: str, earlier: Query | None, today: date, span: Period, sales: Sales) -> Query:
    if len(words) > MAX_LENGTH:
        raise CannotAnswer(replies.TOO_LONG(most=MAX_LENGTH))
    try:
        sentence = _sentence(words, today, sales)
        given = Timeframe(sentence, today, span, Period(*earlier["period"]) if earlier else None).read()
    except (ValueError, OverflowError):
        raise CannotAnswer(replies.NO_SUCH_PERIOD()) from None
    given |= filters.read(sentence, earlier)
    given |= measures.read(sentence, given.get("only", []), earlier)
    if given.get("cancelled") == "only" and "measure" not in given and not sentence.has("refine"):
        given |= {"measure": "orders", "also": []}
    if "with_tax" in given and not _can_be(
        given.get("measure", earlier["measure"] if earlier else "revenue"), given["with_tax"]
    ):
        sentence.give_back("tax")
    if left := sentence.left_over():
        raise CannotAnswer(replies.LEFT_OVER(what=listing(replies.QUOTED(words=part) for part in left)))
    if not given and not sentence.has("analyse"):
        raise CannotAnswer(replies.HELP())
    return _merged(given, earlier, sentence, today, span)


def _can_be(measure: str, with_tax: bool) -> bool:
    """A refund is one sum, with its tax, and a count has none."""
    return measure in ("revenue", "average_order") or (measure == "refunded" and with_tax)


def _sentence(words: str, today: date, sales: Sales) -> Sentence:
    """A name may hold any word, so a question with unknown words is cut again with the names first."""
    names = ProductNames(sales.products)
    known: list[Entry] = [
        ("goods", category(name), _whole(re.escape(fold(name))))
        for name in sorted(sales.categories(), key=len, reverse=True)
        if fold(name) in fold(words)
    ]
    known += [*vocabulary.IDIOMS, *dates.entries(today)]
    known += [("currency", code, _whole(code.lower())) for code in sales.currencies()]
    known += [("refine", None, _CARRIES_ON), *vocabulary.WORDS]
    sentence = _cut(words, known)
    if sentence.has(UNKNOWN, "unsupported") or _QUOTED.search(fold(words)):
        for piece in reversed(sentence.all(UNKNOWN)):
            word = fold(sentence.text(piece))
            if (meant := vocabulary.respelt(word)) != word and not names.matching(word):
                words = words[: piece.start] + meant + words[piece.end :]
        whole: list[Entry] = [
            ("goods", lambda found: names.goods(found[0].strip('"')), name)
            for name in [_QUOTED, *map(_whole, names.spelt_out_in(words))]
        ]
        sentence = _cut(words, whole + known)
        for piece in sentence.all("goods"):
            piece.kind = "goods" if piece.value else UNKNOWN
    filters.find_goods(sentence, names)
    return sentence


def _cut(words: str, entries: list[Entry]) -> Sentence:
    """A number means something only as the length of a ranking."""
    sentence = Sentence(words, entries)
    for piece in sentence.all("number"):
        if not (sentence.before(piece, "rank") or sentence.after(piece, "rank")):
            piece.kind = UNKNOWN
    return sentence


def _whole(words: str) -> re.Pattern[str]:
    return pattern(f"{_EDGE}{words}{_EDGE}")


def _merged(
    given: dict[str, Any], earlier: Query | None, sentence: Sentence, today: date, span: Period
) -> Query:
    """A follow-up changes only what it names. A question with a period and a subject stands alone."""
    refines = sentence.has("refine")
    over_time = given.get("by") in TIMES and "top" in given
    if "period" not in given and given.get("by") in TIMES and not (earlier and (refines or not over_time)):
        given = given | ({"period": span} if over_time or given["by"] not in ("day", "week") else {})
    stands_alone = "period" in given and (
        given.keys() & {"measure", "by", "top", "only"} or sentence.has("analyse")
    )
    kept: dict[str, Any] = dict(earlier) if earlier and (refines or not stands_alone) else {}
    if given.get("by", kept.get("by")) != kept.get("by"):
        kept |= {"top": None, "lowest": False, "also": []}
    if "only" in given and kept.get("by") == "name":
        kept["by"] = None
    if "period" in given:
        kept |= {"skipped": []} | ({} if isinstance(kept.get("against"), str) else {"against": "period"})
    if given.get("without") and not sentence.has("including"):
        given["without"] += [goods for goods in kept.get("without", []) if goods not in given["without"]]
    query: dict[str, Any] = {"period": Period(today - (DEFAULT_DAYS - 1) * DAY, today)} | kept | given
    query |= {name: list(days) for name, days in query.items() if isinstance(days, Period)}
    query["skipped"] = [list(days) for days in query.get("skipped", [])]
    return completed(query | {"by": query.get("by") or ("product" if query.get("top") else None)})
