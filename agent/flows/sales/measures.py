"""Reads which figure a question wants, and how it is to be grouped and ranked."""

from typing import Any

from agent.flows.sales.query import Goods, Query
from agent.flows.sales.sentence import Piece, Sentence, use

MAX_TOP, DEFAULT_TOP = 100, 10
COUNTED = ("units", "orders")


def read(sentence: Sentence, only: list[Goods], earlier: Query | None) -> dict[str, Any]:
    given = _grouping(sentence)
    given |= _measures(sentence, several="by" not in given and not sentence.has("rank"))
    # "The biggest order" asks for one order, which is no group.
    if "by" in given or given.get("measure") not in ("orders", "refunded") or (earlier and earlier["top"]):
        given |= _ranking(sentence)
    if len(only) > 1 and len({goods["kind"] for goods in only}) == 1 and "by" not in given:
        given["by"] = "product" if sentence.has("number") else "name"
        sentence.take("versus", "between")
    if "by" in given:
        sentence.take("compare")
    return given


def _measures(sentence: Sentence, *, several: bool) -> dict[str, Any]:
    def is_listed(piece: Piece) -> bool:
        ahead, behind = sentence.after(piece, "and"), sentence.before(piece, "and")
        return bool(
            (ahead and sentence.after(ahead, "measure")) or (behind and sentence.before(behind, "measure"))
        )

    pieces = sentence.all("measure")
    # "Units sold" and "tax on orders" are one measure each.
    for vague, beside in (("sales", None), ("orders", ("revenue", "tax", "units"))):
        if any(piece.value != vague and (not beside or piece.value in beside) for piece in pieces):
            use(*(piece for piece in pieces if piece.value == vague and not is_listed(piece)))
    pieces = sentence.all("measure")
    taken = [p for p in pieces if p.value == pieces[0].value or (several and is_listed(p))]
    use(*taken, *(sentence.before(piece, "by") for piece in taken))
    names = list(dict.fromkeys(piece.value for piece in taken))
    of_orders = any(piece.kind == "cancelled" and piece.value == "only" for piece in sentence.pieces)
    if sentence.take("amount") and names in ([], ["orders"]):
        names = ["revenue"]
    if sentence.has("count") and names in ([], ["sales"]):
        names = [
            "units" if sentence.has("goods") or not (of_orders or _says_sales(sentence, taken)) else "orders"
        ]
    if names and names[0] in COUNTED:
        sentence.take("count")
    if names == ["sales"] and sentence.has("goods") and several and not _says_sales(sentence, taken):
        names.append("units")  # "mugs sold" may mean either
    names = ["revenue" if name == "sales" else name for name in names]
    return {"measure": names[0], "also": names[1:]} if names else {}


def _says_sales(sentence: Sentence, pieces: list[Piece]) -> bool:
    return any(sentence.text(piece).lower() in ("sales", "销售") for piece in pieces)


def _grouping(sentence: Sentence) -> dict[str, Any]:
    """There is one at most. A second is left over."""
    asked, ranked = [], sentence.has("rank")
    for piece in sentence.all("step", "unit", "category", "product"):
        lead = sentence.before(piece, "by", "which")
        names_goods = sentence.before(piece, "goods") or sentence.after(piece, "goods")
        if (
            not lead
            and names_goods
            and (piece.kind == "category" or (piece.kind == "product" and not ranked))
        ):
            use(piece)  # "the Kitchen category"
        elif lead or ranked or piece.kind != "unit":
            asked.append(piece)
    groups = [piece.value or piece.kind for piece in asked]
    if any(piece.value in ("best sellers", "worst sellers") for piece in sentence.all("rank")) and not groups:
        return {"by": "product"}
    for piece, group in zip(asked, groups, strict=True):
        if group == groups[0]:
            use(piece, sentence.before(piece, "by"))
    return {"by": groups[0]} if groups else {}


def _ranking(sentence: Sentence) -> dict[str, Any]:
    if not (ranks := sentence.all("rank")):
        return {}
    lows = [piece for piece in ranks if piece.value in ("low", "worst sellers")]
    # "The top 3 worst" is one ranking. "Best and worst" are two.
    use(
        *(
            piece
            for piece in ranks
            if not lows or piece in lows or (piece.value == "top" and not sentence.has("and"))
        )
    )
    counts = [piece for piece in sentence.all("number") if 0 < piece.value <= MAX_TOP][:1]
    use(*counts)
    return {"top": counts[0].value if counts else DEFAULT_TOP, "lowest": bool(lows)}
