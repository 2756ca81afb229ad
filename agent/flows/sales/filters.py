"""Reads what a question counts and leaves out: goods, cancelled orders, tax, a currency."""

from typing import Any

from agent.flows.sales.names import ProductNames
from agent.flows.sales.query import Query
from agent.flows.sales.sentence import UNKNOWN, Piece, Sentence, use

THINGS = ("goods", "cancelled", "tax", "shipping")


def find_goods(sentence: Sentence, names: ProductNames) -> None:
    """Each run of unknown words becomes one piece, and goods if it names any."""
    for piece in sentence.all(UNKNOWN):
        if piece not in sentence.pieces:
            continue
        while more := sentence.after(sentence.after(piece, "of") or piece, UNKNOWN):
            if sentence.words[piece.end : more.start].strip(" -/").lower() not in ("", "of"):
                break
            sentence.join(piece, more)
        # "In London" and "by colour" are no products, whatever is printed on the shop's mugs.
        lead = sentence.before(piece, "in", "by", "since", "after", "before", "until", "to")
        if not (lead and (lead.kind != "to" or not sentence.has("compare"))) and (
            goods := names.goods(sentence.text(piece))
        ):
            piece.kind, piece.value = "goods", goods


def polarity(sentence: Sentence, piece: Piece, kinds: tuple[str, ...]) -> str | None:
    """Whether "excluding" or "including" governs it, directly or along a list of such kinds."""
    first = last = piece
    while (link := sentence.before(first, "and")) and (earlier := sentence.before(link, *kinds)):
        first = earlier
    while (link := sentence.after(last, "and")) and (later := sentence.after(link, *kinds)):
        last = later
    first = sentence.before(first, "product", "category") or first
    lead = sentence.before(first, "excluding", "including")
    tail = sentence.after(sentence.after(last, "product", "category") or last, "excluded")
    use(lead, tail)
    return "excluding" if tail else lead.kind if lead else None


def read(sentence: Sentence, earlier: Query | None) -> dict[str, Any]:
    given: dict[str, Any] = {}
    if sentence.take("everything"):
        given |= {"only": [], "without": [], "currency": ""}
    for piece in sentence.all("currency")[:1]:
        given["currency"] = piece.value
        use(piece)
    for piece in sentence.all(*THINGS):
        sense = polarity(sentence, piece, THINGS) or ("including" if sentence.before(piece, "with") else None)
        piece.used = True
        match piece.kind, sense:
            case "goods", "excluding":
                given.setdefault("without", []).append(piece.value)
            case "goods", "including" if not sentence.before(piece, "with"):
                left_out = given.get("without", earlier["without"] if earlier else [])
                given["without"] = [goods for goods in left_out if goods != piece.value]
                piece.used = piece.value in left_out
            case "goods", _:
                given.setdefault("only", []).append(piece.value)
            case "cancelled", _:
                which = {"excluding": "without", "including": "with"}.get(sense or "", piece.value)
                piece.used = given.setdefault("cancelled", which) == which
            case "tax", None if piece.value is None:
                piece.kind, piece.value, piece.used = "measure", "tax", False
            case "tax", _:
                with_tax = sense == "including" if piece.value is None else piece.value
                piece.used = given.setdefault("with_tax", with_tax) == with_tax
            case "shipping", _:
                piece.used = sense == "excluding"  # it is never counted
    return given
