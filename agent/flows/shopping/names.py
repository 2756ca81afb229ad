"""What a product is called, in each language and among its variants."""

from collections.abc import Sequence

from agent.flows.shopping import replies
from agent.flows.shopping.terms import entry, is_chinese, label, words_in
from agent.ports.shop import Product
from agent.wording import Text, verbatim

# Attributes that translate the name. Every shop can hold attributes, and searches them.
TRANSLATIONS = ("name_en", "name_zh")
MAX_FAMILIES = 5  # to speak of one by one
MAX_VALUE = 80
MAX_VARIANT_VALUES = 3
_TRANSLATED = ("colour", "material", "connection", "use", "feature")


def name_of(product: Product) -> Text:
    en, zh = (product["attributes"].get(name) or product["name"] for name in TRANSLATIONS)
    return Text(en=en, zh=zh)


def names_of(product: Product) -> list[str]:
    name = name_of(product)
    return list(dict.fromkeys([product["name"], name["en"], name["zh"]]))


def details(product: Product) -> dict[str, str]:
    return {name: value for name, value in product["attributes"].items() if name not in TRANSLATIONS}


def family_of(product: Product) -> str:
    return product["family"] or product["sku"]


def families(products: Sequence[Product]) -> list[list[Product]]:
    found: dict[str, list[Product]] = {}
    for product in products:
        found.setdefault(family_of(product), []).append(product)
    return list(found.values())


def varying(products: Sequence[Product]) -> list[str]:
    """The attributes in which they differ."""
    names = dict.fromkeys(name for product in products for name in details(product))
    return [name for name in names if len({product["attributes"].get(name) for product in products}) > 1]


def heading(product: Product, among: Sequence[Product]) -> Text:
    """Its name, with what tells it from its namesakes."""
    names = varying([product, *(other for other in among if other["name"] == product["name"])])
    values = [_telling(product, name) for name in names if name in product["attributes"]]
    if not values:
        return name_of(product)
    return replies.VARIANT(name=name_of(product), values=replies.with_commas(values[:MAX_VARIANT_VALUES]))


def value_of(product: Product, name: str) -> Text:
    """As the shop wrote it, and in the other language if the glossary has that very word."""
    value = product["attributes"].get(name) or "–"
    if value.lower() in replies.YES_OR_NO:
        return replies.YES_OR_NO[value.lower()]()
    words = words_in(value)
    if len(words) == 1 and words[0].section in _TRANSLATED:
        forms = [form for form in entry(words[0].term).forms if is_chinese(form) == is_chinese(value)]
        if forms[:1] == [value.lower()]:
            return label(value)
    return verbatim(value if len(value) <= MAX_VALUE else value[: MAX_VALUE - 1] + "…")


def _telling(product: Product, name: str) -> Text:
    """ "Blue" speaks for itself, and "yes" does not."""
    value = value_of(product, name)
    return replies.DETAIL(name=label(name), value=value) if value["en"] in ("yes", "no", "none") else value
