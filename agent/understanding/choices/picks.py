"""The options that a message picks: by label, place, name or description, with how many of each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING, TypedDict

from agent.understanding.choices.asides import without_asides
from agent.understanding.choices.counts import count_meant
from agent.understanding.choices.descriptions import (
    described,
    is_plural,
    mentions,
    terms_of,
)
from agent.understanding.choices.labels import Chosen, attributes_of, from_picker, quoted, spelt_out
from agent.understanding.choices.positions import (
    is_filler,
    positions_in,
    quantity_in,
    without_positions,
)
from agent.understanding.choices.roles import named_in
from agent.understanding.patterns import PUNCTUATION, clauses, fold, pattern, plain, respelt
from agent.understanding.values.emails import without_emails

if TYPE_CHECKING:
    from agent.flows.value import Option

MAX_DESCRIPTION = 600  # beyond this only the picker's own words are read

_PIVOTS = ("everything", "except")  # a slip in one of these would turn the choice round
_ORDER_NUMBER = pattern(r"(?:#|\border #?|订单号?)[a-z-]{0,6}\d[\w-]*")
_BREAK = pattern(
    r"(?:[,;。、!?\n&+]|\.(?!\d)(?<!\bno\.))(?![^()]{0,80}\))|\b(?:and|plus|as well as)\b(?![^()]{0,80}\))"
    r"|和|跟|还有|以及|与",
    r"(?=\b(?:but|except|apart from|other than|instead of|rather than|because)\b|(?<!but )\bnot (?:the|my)\b"
    r"|除了|但是)",
)
_EVERYTHING = pattern(
    r"\b(?:everything(?! (?:was|is|else|looks)\b)|(?:whole|entire|full|complete) (?:order|lot|thing)"
    r"|all (?:of (?:it|them)|(?:the |my )?items)|(?:it|them) all)\b",
    r"全部|所有|整单|整个订单|全退|全都|都退|都换",
)
_ALL = pattern(r"(?<!at )(?<!that's )(?<!thats )\b(?:all|each|the lot|the rest)\b|都|其[他余它]")
_ALL_BUT = pattern(r"\ball (?:but|except)\b")
_BOTH = pattern(r"\bboth\b|[两俩][个件样]?都")
_EXCEPT = pattern(r"^ ?(?:except|apart from|other than)\b|\bkeep(?:ing)?\b|除了|除外|以外|留[着下]|保留")
_SETS_APART = pattern(r"(?:but|except|apart from|other than)\b(?! (?:i|it|you|only)\b)|除了")
_NOT = pattern(
    r"^ ?(?:but )?(?:not|no(?= [a-z]{3,20} ?$)|instead of|rather than)\b",
    r"\b(?:don'?t|do not) (?:want to )?(?:refund|return|exchange|change)",
    r"不是|不退|别退|不换|^不要.{1,12}(?<!了)$",
)
_UNSURE = pattern(
    r"\b(?:or|either|neither|none|which|maybe|not (?:all|both|everything))\b|不是全部|还是.{1,12}[?呢]|或者"
    r"|哪个|都不"
)
_NOT_ALL_BUT = pattern(r"(?:\bnot (?:all|both|everything)\b[a-z ]*|不是全部)(?=\W*(?:only|just|只))")
_SWAP = pattern(
    r"\b(?:exchange|swap|change|switch(?! type)|replace|trade)\b.{0,160}?\b(?P<en>for|to|with|into)\b"
    r"(?! (?:my |the )?order)",
    r"(?P<zh>[换改](?:成|为|个|一[个件双]))",
)
_WHAT_IT_BECOMES = pattern(r"\b(?:for|to) (?:an?|one|size)\b.*?(?=[,;]| and the |$)|[换改](?!货)[^,;。、]+")
_BY_PRICE = pattern(
    r"\b(?:cheape(?:r|st)|(?:less|least) (?:expensive|pricey|costly)|lower[- ]priced)\b|便宜(?:[点些]?的|那)",
    r"(?P<dear>\b(?:(?:prici|dear|costli)e(?:r|st)|(?<!too )(?<!so )expensive (?:one|of)|higher[- ]priced"
    r"|(?:more|most) (?:expensive|pricey|costly))\b|(?<!太)贵(?:一?[点些]?的|那))",
)
_TWIN = pattern(r" \[\d+\]$")
_ANOTHER = pattern(r"\b(?:an)?other\b|另")
_THE_ONE = pattern(r"\bthe (\w+) ones?\b|色的")
_REQUEST = pattern(r"\b(?:refund|return|exchange|swap|change|remove|cancel|(?:send|money) back)\b|退|换")


class Pick(TypedDict):
    id: str
    quantity: int


@dataclass
class Mention:
    words: str
    fits: list[int]
    quantity: int | None = None
    excluded: bool = False
    each: bool = False  # it means all that fit, as "both shirts" does


def pick(text: str, options: Sequence["Option"], *, several: bool, asked: bool) -> list[Pick]:
    """`asked` says that the text answers the question; otherwise it is a whole earlier message."""
    if not options:
        return []
    folded = " ".join(fold(text).replace("\n", " ; ").split())
    chosen = from_picker(folded, options)
    if not chosen and len(folded) <= MAX_DESCRIPTION:
        words = without_asides(without_emails(folded if asked else _ORDER_NUMBER.sub("order", folded)))
        words = respelt(words, _PIVOTS)
        chosen = (
            quoted(words, options)
            or spelt_out(words, options)
            or _by_words(_NOT_ALL_BUT.sub(" ", words), options, several, asked)
            or (_by_name(words, options) if asked else {})
        )
        if (
            several
            and len(chosen) == 1
            and (count := count_meant(words, options[min(chosen)].get("quantity", 1)))
        ):
            chosen = dict.fromkeys(chosen, count)
    if 0 in chosen.values() or (len(chosen) > 1 and not several):
        return []
    most = [option.get("quantity", 1) for option in options]
    return [Pick(id=options[i]["id"], quantity=min(chosen[i] or most[i], most[i])) for i in sorted(chosen)]


def is_by_price(text: str) -> bool:
    return bool(_BY_PRICE.search(fold(text)))


def _by_name(folded: str, options: Sequence["Option"]) -> Chosen:
    """The whole answer is one of an option's own words, however little that says."""
    named = [i for i, option in enumerate(options) if plain(folded) in map(plain, option.get("words", ()))]
    return dict.fromkeys(named) if len(named) == 1 else {}


def _by_words(folded: str, options: Sequence["Option"], several: bool, asked: bool) -> Chosen:
    if any(_UNSURE.search(sentence) for sentence in _naming(folded, options)):
        return {}
    if several and len(_WHAT_IT_BECOMES.findall(folded)) > 1:
        folded = _WHAT_IT_BECOMES.sub(" ", folded)
    if swap := _SWAP.search(folded):
        # In "swap the blue shirt for a red one" the items come first, and what they become comes last.
        if not several and (wanted := _choose(folded[swap.end() :], options, several, asked, strict=False)):
            return wanted
        folded = folded[: swap.start("en" if swap["en"] else "zh")]
    variants = not several and len({terms_of(option).heads for option in options}) == 1
    if variants and not asked and _REQUEST.search(folded.removeprefix("换")):
        return {}  # "exchange my red shirt" describes the one that they have
    return _choose(folded, options, several, asked, strict=not asked and not variants)


def _naming(folded: str, options: Sequence["Option"]) -> list[str]:
    """The clauses that name anything, or else all of it."""
    said = [folded[start:end] for start, end in clauses(folded)]
    return [clause for clause in said if mentions(clause, options, by_name=True)] or [folded]


def _parts(folded: str, options: Sequence["Option"], several: bool) -> list[tuple[str, bool | None]]:
    """Each names one thing at most, and comes with whether that is meant."""
    named = named_in(folded, options) if several else []
    breaks = [found.span() for found in _BREAK.finditer(folded)]
    for one, other in pairwise(named):
        breaks += [] if any(one.end <= start < other.end for start, _ in breaks) else [(one.end, one.end)]
    edges = [0, *(edge for span in sorted(breaks) for edge in span), len(folded)]
    return [
        (folded[start:end], next((one.is_meant for one in named if start < one.end <= end), None))
        for start, end in zip(edges[::2], edges[1::2], strict=True)
        if folded[start:end].strip(PUNCTUATION)
    ]


def _choose(folded: str, options: Sequence["Option"], several: bool, asked: bool, *, strict: bool) -> Chosen:
    parts, whole = _parts(folded, options, several), _means_all(folded, len(options), asked)
    has_names = any(is_meant is not None for _, is_meant in parts)
    found: list[Mention] = []
    for part, is_meant in parts:
        mention = _mention(part, options, asked, strict, after_all=whole)
        if mention and is_meant is not None:
            mention.excluded = not is_meant or bool(whole and _SETS_APART.match(part.strip()))
        elif mention and has_names and not (len(mention.fits) == 1 or _is_terse(part)):
            continue  # beside a name, "the other two can stay" and "it's for my first flat" pick nothing
        if mention:
            _add(found, mention, options, several)
    if extreme := _BY_PRICE.search(folded):
        _narrow_by_price(found, options, dearest=bool(extreme["dear"]))
    wanted = [mention for mention in found if not mention.excluded]
    if any(not m.fits or (len(m.fits) > 1 and not m.each) for m in (wanted if wanted else found)):
        return {}
    excluded = {i for mention in found if mention.excluded for i in mention.fits}
    if wanted:
        return {i: mention.quantity for mention in wanted for i in mention.fits}
    if whole or (asked and excluded and _EXCEPT.search(folded)):
        return {i: None for i in range(len(options)) if i not in excluded}
    return {0: 2} if asked and len(options) == 1 and _BOTH.search(folded) else {}


def _narrow_by_price(found: list[Mention], options: Sequence["Option"], *, dearest: bool) -> None:
    """ "The pricier of the two tablets"; or, where nothing is named, of all."""
    if not all("price" in option for option in options):
        return
    found += [] if found else [Mention("", list(range(len(options))))]
    for mention in found:
        if len(mention.fits) > 1:
            price = (max if dearest else min)(options[i]["price"] for i in mention.fits)
            mention.fits = [i for i in mention.fits if options[i]["price"] == price]
            mention.quantity, mention.each = None, False


def _means_all(folded: str, count: int, asked: bool) -> bool:
    if _EVERYTHING.search(folded) or _ALL_BUT.search(folded):
        return True
    return bool((asked and _ALL.search(folded)) or (count == 2 and _BOTH.search(folded)))


def _is_terse(part: str) -> bool:
    return len(part.split()) <= 3 if part.isascii() else len(part) <= 5


def _mention(
    part: str, options: Sequence["Option"], asked: bool, strict: bool, after_all: bool
) -> Mention | None:
    excluded = bool(_EXCEPT.search(part) or _NOT.search(part.strip())) or (
        after_all and part.startswith("but")
    )
    bare = _EXCEPT.sub(" ", _NOT.sub(" ", part.strip())).removeprefix("but")
    places = positions_in(bare, len(options)) if asked else None
    if places is not None:
        return _by_position(bare, places, options, excluded)
    quantity, rest = quantity_in(part)
    if quantity is not None and str(quantity) in part and _is_attribute(part, quantity, options):
        quantity, rest = None, part
    adjective = _THE_ONE.search(rest)
    loosely = not strict or bool(adjective)
    fits = described(rest, options, strict=not loosely)
    if not fits and asked and adjective and adjective[1]:  # "the shipped one"
        fits = [
            i
            for i, o in enumerate(options)
            if "detail" in o and fold(o["detail"]["en"]).startswith(adjective[1])
        ]
    if fits or mentions(rest, options, by_name=not loosely):
        return _counted(Mention(rest, fits, quantity, excluded), part, options)
    if quantity is not None and asked and is_filler(rest):
        return Mention(rest, list(range(len(options))), quantity)
    return None


def _counted(mention: Mention, part: str, options: Sequence["Option"]) -> Mention:
    """Where several lines fit, the words may mean all of them, or the lines may be all the same."""
    fits, count = mention.fits, 2 if _BOTH.search(part) else mention.quantity
    if len(fits) < 2:
        return mention
    if count == len(fits) or _ALL.search(part) or (not count and is_plural(part, options[fits[0]])):
        return replace(mention, quantity=None, each=True)
    if len({_TWIN.sub("", options[i]["label"]["en"]) for i in fits}) == 1:
        place = positions_in(part, len(fits)) or ([1] if _ANOTHER.search(part) else range(count or 1))
        return replace(mention, fits=[fits[i] for i in place if i < len(fits)], quantity=1, each=True)
    return mention


def _by_position(words: str, places: list[int], options: Sequence["Option"], excluded: bool) -> Mention:
    rest = without_positions(words)
    if rest == words and len(places) == 1:
        number = places[0] + 1
        sized = [i for i, option in enumerate(options) if _has_attribute(option, str(number))]
        if sized:  # "9" among shoes is a size, and unclear if it is also another shoe's place
            return Mention(words, sized if number > len(options) or sized == places else [], None, excluded)
        if len(options) == 1:
            return Mention(words, [0], number)
    among = described(rest, options, strict=False) if rest != words else []
    if among and not set(places) <= set(among):  # "the second shirt"
        places = [among[place] if 0 <= place < len(among) else -1 for place in places]
    quantity = quantity_in(rest)[0] if rest != words and rest.strip() != "one" else None
    valid = all(0 <= place < len(options) for place in places)
    return Mention(words, places if valid else [], quantity, excluded, each=True)


def _has_attribute(option: "Option", value: str) -> bool:
    return value in (attribute.removeprefix("size ") for attribute in attributes_of(option))


def _is_attribute(part: str, number: int, options: Sequence["Option"]) -> bool:
    """The 2 of "2 piece set" belongs to the name."""
    found = pattern(rf"\b{number} [a-z]+").search(part)
    labels = (fold(option["label"]["en"]).replace("-", " ") for option in options)
    return bool(found and any(found[0] in label for label in labels)) or any(
        _has_attribute(option, str(number)) and "size" in part for option in options
    )


def _add(found: list[Mention], mention: Mention, options: Sequence["Option"], several: bool) -> None:
    """One mention can come in several parts: "the shirt, blue, size M"."""
    last = found[-1] if found else None
    if last and not last.excluded and not last.each:
        common = [i for i in last.fits if (i in mention.fits) != mention.excluded]
        narrows = len(last.fits) > 1 or len(mention.fits) > 1 or last.fits == mention.fits
        if not mention.excluded and not mention.each and (not several or (common and narrows)):
            last.fits, last.quantity = common, last.quantity or mention.quantity
            return
        if mention.excluded and common:
            last.fits = common
    found.append(mention)
