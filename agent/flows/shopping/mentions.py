"""Where a message names products, by the catalogue's own words: "the slate 14", "静音键盘"."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from rapidfuzz.distance import OSA

from agent.flows.shopping.goods import NAMES_OF_GOODS, SHORTEST_RESPELLED, first_page, search_words
from agent.flows.shopping.names import families, family_of, names_of
from agent.flows.shopping.terms import Token, is_chinese, tokens_in
from agent.ports.shop import Product, Shop

MAX_MENTIONS = 3
MAX_TOKENS = 80
_LITTLE = ("filler", "grammar")
_BEFORE_A_MODEL = {"the", "and", "or", "vs", "versus", "than", "about", "和", "跟", "与", "那", "是", "比"}


@dataclass
class Mention:
    start: int
    end: int
    products: list[Product]  # of every family whose name fits as well as any
    is_whole: bool  # no word of the name is missing
    is_distinct: bool  # it could not be a chance word, as the "air" of "air plants" is

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end


class Run(NamedTuple):
    """Neighbouring words of a message that are all in one name."""

    first: int
    last: int
    fit: tuple[int, int, bool]  # its length, its neighbours that are the name's too, and whether it is whole
    product: Product


class Name(NamedTuple):
    keys: frozenset[str]
    pairs: frozenset[tuple[str, str]]
    needed: tuple[Token, ...]


def find(text: str, shop: Shop, known: Sequence[Product], encoder: Any) -> list[Mention]:
    """In the order of the canonical `text`. Of names that fit equally, the `known` products' are meant."""
    tokens: Sequence[Token] = tokens_in(text)[:MAX_TOKENS]
    words = _words_to_search(tokens)
    products = [*known, *(first_page(shop, words=words) if words else [])]
    if by_sku := _by_sku(text, shop):
        return by_sku
    tokens = _respelled(tokens, products, encoder)
    found: list[Mention] = []
    while len(found) < MAX_MENTIONS:
        free = [None if any(m.overlaps(t.start, t.end) for m in found) else t for t in tokens]
        related = [*known, *(product for mention in found for product in mention.products)]
        runs = [run for group in families(products) for run in _runs(free, group[0])]
        runs = [run for run in runs if _names_it(tokens, run, related)]
        if not runs:
            break
        best = max(runs, key=lambda run: run.fit)
        tied = [run.product for run in runs if run[:3] == best[:3]]
        if not _is_plural(tokens[best.last], text):
            tied = [p for p in tied if family_of(p) in map(family_of, known)] or tied
        said = tokens[best.first : best.last + 1]
        is_distinct = len(said) > 1 or not (encoder is None or encoder.knows(said[0].piece))
        meant = set(map(family_of, tied))
        unique = {product["sku"]: product for product in products if family_of(product) in meant}
        found.append(Mention(said[0].start, said[-1].end, list(unique.values()), best.fit[2], is_distinct))
    # In "the Hush and the Hush Pro", the first is not the Pro.
    certain = {family_of(m.products[0]) for m in found if len(families(m.products)) == 1}
    for mention in found:
        mention.products = [p for p in mention.products if family_of(p) not in certain] or mention.products
    return sorted(found, key=lambda mention: mention.start)


def _by_sku(text: str, shop: Shop) -> list[Mention]:
    """An item number, such as the one that "where do I buy it?" gave."""
    for word in text.split():
        code = word.strip("?.,!#")
        if len(code) >= 5 and code.isascii() and code[0].isalnum() and any(map(str.isdigit, code)):
            variants = shop.variants(code.upper()) or shop.variants(code)
            if exact := [product for product in variants if product["sku"].lower() == code]:
                return [Mention(text.index(code), text.index(code) + len(code), exact, True, True)]
    return []


def _words_to_search(tokens: Sequence[Token]) -> list[str]:
    latin = [t for t in tokens if not is_chinese(t.piece) and t.section not in _LITTLE]
    pairs = [
        one.piece + other.piece
        for one, other in pairwise(tokens)
        if is_chinese(one.piece) and is_chinese(other.piece) and one.end == other.start
        if not (one.section in _LITTLE and other.section in _LITTLE)
    ]
    # A word's first letters find it in spite of a slip in the rest.
    unlisted = [t.key[:4] for t in latin if not t.section and len(t.piece) >= SHORTEST_RESPELLED]
    goods = search_words([t.term for t in tokens if t.section in NAMES_OF_GOODS])[:6]
    return list(
        dict.fromkeys([*(t.key.removesuffix("i") or t.key for t in latin), *pairs, *unlisted, *goods])
    )


def _respelled(tokens: Sequence[Token], products: Sequence[Product], encoder: Any) -> list[Token]:
    """ "Norvain" as the catalogue's "Norvane". A real word is no slip."""
    spelled = {t.piece: t for p in products for name in names_of(p) for t in tokens_in(name)}

    def respell(token: Token) -> Token:
        typed = token.piece
        if token.section or len(typed) < SHORTEST_RESPELLED or typed in spelled or not typed.isalpha():
            return token
        slips = 1 if len(typed) < 7 else 2
        close = [known for known in spelled if OSA.distance(typed, known, score_cutoff=slips) <= slips]
        if not close or (encoder and encoder.knows(typed)):
            return token
        return spelled[close[0]]._replace(start=token.start, end=token.end)

    return list(map(respell, tokens))


@lru_cache(maxsize=4096)
def _name(names: tuple[str, ...]) -> list[Name]:
    """A message may mix the languages, so each name knows the words of all."""
    each = [tokens_in(name) for name in names]
    keys = frozenset(key for tokens in each for t in tokens for key in (t.key, _meaning(t)))
    pairs = frozenset(
        (a, b)
        for tokens in each
        for one, other in pairwise(tokens)
        for a in (one.key, _meaning(one))
        for b in (other.key, _meaning(other))
    )
    return [Name(keys, pairs, tokens) for tokens in each]


def _meaning(token: Token) -> str:
    return token.key if token.section in ("", *_LITTLE) else f"={token.term}"


def _runs(tokens: Sequence[Token | None], product: Product) -> list[Run]:
    names = _name(tuple(names_of(product)))
    keys, pairs = names[0].keys, names[0].pairs

    def follows(at: int) -> bool:
        one, other = tokens[at - 1] if at else None, tokens[at] if at < len(tokens) else None
        return bool(one and other) and any(
            (a, b) in pairs for a in _keys(one) for b in _keys(other) if a != b or a.startswith("=")
        )

    def is_in_name(at: int, token: Token) -> bool:
        is_paired = follows(at) or follows(at + 1)
        if _meaning(token).startswith("=") and _meaning(token) in keys:
            return True
        # One character or a little word means nothing alone, nor does the "air" of "air fryer".
        is_bound = is_chinese(token.piece) or token.section == "grammar" or token.is_part
        return token.key in keys and (is_paired or not is_bound)

    runs: list[list[int]] = []
    for at, token in enumerate(tokens):
        if token and is_in_name(at, token):
            gap = tokens[runs[-1][-1] + 1 : at] if runs else [None]
            if len(gap) <= 1 and all(t and t.piece == "的" for t in gap):
                runs[-1].append(at)
            else:
                runs.append([at])
    found = []
    for run in runs:
        said = {key for at in run for key in _keys(tokens[at])}
        is_whole = any(all(said & _keys(token) for token in name.needed) for name in names)
        found.append(Run(run[0], run[-1], (len(run), sum(map(follows, run[1:])), is_whole), product))
    return found


def _keys(token: Token | None) -> set[str]:
    return {token.key, _meaning(token)} if token else set()


def _names_it(tokens: Sequence[Token], run: Run, related: Sequence[Product]) -> bool:
    """By a word that only the catalogue has, by all of its words, or as "the 16" after a "Slate 14"."""
    said = tokens[run.first : run.last + 1]
    own = [token for token in said if not token.section and token.piece.isalpha()]
    opens_it = len(said) > 1 and run.product["name"].startswith(said[0].piece + said[1].piece)  # 美的
    if sum(len(token.piece) for token in own) > 1 or (own and opens_it):
        return True
    words = {token.term for token in said}
    if len(words) > 1 and (run.fit[2] or any(token.piece.isdigit() for token in said)):
        return True
    following = tokens[run.last + 1 : run.last + 2]
    is_model = run.first > 0 and tokens[run.first - 1].piece in _BEFORE_A_MODEL
    is_model &= all(token.section in (*_LITTLE, "quality") or token.piece == "vs" for token in following)
    is_model &= not any(token.section in NAMES_OF_GOODS for token in said)
    is_model &= said[0].piece != "one" and (said[0].piece.isdigit() or said[0].section != "grammar")
    return is_model and any(_series(run.product, said) <= _series(other, ()) for other in related)


def _series(product: Product, model: Sequence[Token]) -> set[str]:
    return {token.key for token in tokens_in(product["name"])} - {token.key for token in model}


def _is_plural(token: Token, text: str) -> bool:
    return text[token.start : token.end] == token.key + "s"
