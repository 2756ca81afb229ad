"""Which of the things that a message names it is about: in "the mug is fine, but the lamp…", the lamp.

It is learnt from the words around each name, by `bench.dialogues`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from agent.understanding.choices.descriptions import name_in, terms_in, terms_of
from agent.understanding.ranker import Features, Ranker, with_pairs, words_of

if TYPE_CHECKING:
    from agent.flows.value import Option

WEIGHTS = Path(__file__).with_name("roles.json")
MAX_NAMED = 12
NEAR = 3  # words
DOUBTED = 0.4  # the chance below which a thing is taken to be only mentioned

_ARTICLES = {"the", "my", "a", "an", "that", "those", "this", "these", "那", "这", "个"}
_JOINTS = {"and", "plus", "&", "或", "和", "跟", "与", "还", "有", ","}
_SINGULAR = {"are": "is", "were": "was", "arent": "isnt", "werent": "wasnt", "they": "it", "them": "it"}
_STOPS = {",", "?", "but", "and", "because", "so", "但"}


@dataclass(frozen=True)
class Named:
    options: tuple[str, ...]  # the ids of those that go by the name
    end: int  # of the name, in the text
    is_meant: bool = True


def named_in(folded: str, options: Sequence["Option"]) -> list[Named]:
    """In the order in which they come."""
    ranker = Ranker.load(WEIGHTS)
    return [
        Named(one.options, one.end, ranker.chances([features, {}])[0] >= DOUBTED)
        for one, features in evidence_on(folded, options)
    ]


def evidence_on(folded: str, options: Sequence["Option"]) -> list[tuple[Named, Features]]:
    names, gaps = _names_and_gaps(folded, options)
    things = {one.options for one in names}
    around = [set(_around(at, gaps)) for at in range(len(names))]
    found = []
    for at, one in enumerate(names):
        # A thing is judged by all that is said of it, unless its name may stand for several.
        own = (
            [at]
            if len(one.options) > 1
            else [n for n, each in enumerate(names) if each.options == one.options]
        )
        said = set().union(*(around[n] for n in own))
        rivals = {term for n, terms in enumerate(around) if n not in own for term in terms} - said
        shape = [
            "alone" if len(things) == 1 else "first" if own[0] == 0 else "later",
            *["again"] * (len(own) > 1),
        ]
        others = dict.fromkeys(
            (f"other's {term}" for term in rivals if term.startswith(("before", "after"))), 0.5
        )
        found.append((one, dict.fromkeys(["", *shape, *said], 1.0) | others))
    return found


def _names_and_gaps(folded: str, options: Sequence["Option"]) -> tuple[list[Named], list[list[str]]]:
    """The names, and the words before, between and after them, without those that describe the goods."""
    names: list[Named] = []
    goods = frozenset().union(*(terms_of(option).every for option in options)) - {"not"}
    at = 0
    while len(names) < MAX_NAMED and (found := name_in(folded[at:], options))[0]:
        ids, end = tuple(option["id"] for option in found[0]), at + found[1]
        if names and {*ids} & {*names[-1].options} and not _other_words(folded[at:end], goods):
            ids = tuple(id for id in names.pop().options if id in ids)  # the "cleaner" of "vacuum cleaner"
        names.append(Named(ids, at := end))
    edges = [0, *(one.end for one in names), len(folded)]
    return names, [_other_words(folded[start:end], goods) for start, end in pairwise(edges)]


def _other_words(folded: str, goods: frozenset[str]) -> list[str]:
    words = words_of(" ".join(part if part.isascii() else f"{part} ," for part in folded.split()))
    words = words[:-1] if words[-1:] == [","] and folded[-1:].isalnum() else words
    pairs = {n for at, pair in enumerate(pairwise(words)) if "".join(pair) in goods for n in (at, at + 1)}
    kept = [w for at, w in enumerate(words) if at not in pairs and not {w, *terms_in(w)} & goods]
    return [word for word, _ in groupby(_SINGULAR.get(word, word) for word in kept if word not in _ARTICLES)]


def _around(at: int, gaps: list[list[str]]) -> Iterator[str]:
    """What is said of a list is said of each thing in it: "the mug and the lamp are fine"."""
    first = last = at
    while first > 0 and _is_a_joint(gaps, first):
        first -= 1
    while last + 2 < len(gaps) and _is_a_joint(gaps, last + 1):
        last += 1
    earlier, before = (list(reversed(some)) for some in reversed(_to_a_stop(gaps[first][::-1])))
    after, later = _to_a_stop(gaps[last + 1])
    is_shared = last + 2 < len(gaps) and not later  # the next name comes in the same clause
    yield from (f"before {term}" for term in with_pairs([*earlier[-1:], *before] or ["^"]))
    yield from (f"just before {term}" for term in with_pairs([*before[-NEAR:], "<it>"]) - {"<it>"})
    yield from (f"{'between' if is_shared else 'after'} {term}" for term in with_pairs([*after, *later[:1]]))
    yield from (f"just after {term}" for term in with_pairs(["<it>", *(after[:NEAR] or ["$"])]) - {"<it>"})
    yield from (f"earlier {word}" for word in (earlier[-6:] if first == 0 else []))
    yield from (
        f"later {term}"
        for term in with_pairs(later[:8] if last + 2 == len(gaps) else _to_a_stop(later[1:])[0])
    )


def _is_a_joint(gaps: list[list[str]], at: int) -> bool:
    """A comma alone joins two names only on the way to an "and": not in "not the mug, the lamp"."""
    words = {*gaps[at]}
    if words == {","}:
        return at + 2 < len(gaps) and _is_a_joint(gaps, at + 1)
    return words <= _JOINTS and "," not in words - {*gaps[at][:1]}


def _to_a_stop(words: list[str]) -> tuple[list[str], list[str]]:
    at = next((at for at, word in enumerate(words) if word in _STOPS), len(words))
    return words[:at], words[at:]
