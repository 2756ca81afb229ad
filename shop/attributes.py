"""Which product attributes customers see.

A hidden one is kept in a column of its own, which neither the search nor the shop port reads.
"""

import re
import unicodedata
from collections.abc import Iterable

from django.db import connection

from shop.models import Attribute

# What a shop pays, earns or notes for itself. A wrong guess costs the owner one tick; a miss, a secret.
_PRIVATE_WORDS = re.compile(
    r"\b(?:\w*costs?|cost(?:price|ing|o|e)|cogs|margins?|marge|margen|margine|margem|mark ?ups?|profit\w*"
    r"|suppliers?\w*|vendors?|wholesale\w*|distributors?|commission|rebate|revenue|sales|sold|reorder|moq"
    r"|(?:buy|buying|purchas\w+|trade|dealer|landed|factory|net|floor|min|minimum|b2b) ?(?:price|value)"
    r"|(?:bought|purchased|sourced) \w+|sourcing|warehouse|bin|stock value"
    r"|internal\w*|intern|private|confidential|secret|hidden|staff|admin|notes?|comments?|remarks?|memo"
    r"|ek|einkauf\w*|einstand\w*|\w*kosten|lieferant\w*|gewinn\w*|notiz\w*|cout|achat|fournisseurs?"
    r"|compra|proveedor|custo|fornecedor|acquisto|fornitore|inkoop\w*|leverancier|kostprijs)\b"
    r"|成本|进价|進價|进货|進貨|采购|採購|供应商|供應商|供货|供貨|货源|批发|批發|毛利|利润|利潤|底价|出厂价"
    r"|拿货|佣金|内部|备注|備註|仓库|库位|原価|仕入"
)
# The notes of a perfume or a coffee are for customers.
_FOR_CUSTOMERS = re.compile(r"(?:top|heart|middle|base|tasting|flavou?r|scent|fragrance) notes?")

_MOVE = """
    UPDATE shop_product SET {to} = {to} || jsonb_build_object(%(name)s::text, {source} -> %(name)s::text),
        {source} = {source} - %(name)s::text
    WHERE id IN (SELECT id FROM shop_product WHERE {source} ? %(name)s::text ORDER BY id FOR NO KEY UPDATE)
"""


def looks_private(name: str) -> bool:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_\d]+", " ", unicodedata.normalize("NFC", name))
    words = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", spaced)).lower().strip()
    return bool(_PRIVATE_WORDS.search(words)) and not _FOR_CUSTOMERS.fullmatch(words)


def hidden_among(names: Iterable[str]) -> set[str]:
    """A name that is new is put on the owner's list, hidden if it looks private."""
    new = [Attribute(name=name, shown=not looks_private(name)) for name in sorted(set(names))]
    Attribute.objects.bulk_create(new, ignore_conflicts=True)
    listed = Attribute.objects.filter(name__in=[attribute.name for attribute in new])
    return set(listed.filter(shown=False).values_list("name", flat=True))


def shown_and_hidden(attributes: dict[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    hidden = hidden_among(attributes)
    return (
        {name: value for name, value in attributes.items() if name not in hidden},
        {name: value for name, value in attributes.items() if name in hidden},
    )


def apply_choice(attribute: Attribute) -> None:
    """Moves it, in every product, to the side that the owner chose. Call it in a transaction."""
    source, to = ("hidden_attributes", "attributes")[:: 1 if attribute.shown else -1]
    with connection.cursor() as cursor:
        # After any import that is running, which divides attributes by the earlier choice.
        cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended('import products', 0))")
        attribute.save()
        cursor.execute(_MOVE.format(source=source, to=to), {"name": attribute.name})
