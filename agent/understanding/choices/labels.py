"""Options named in the shop's own words, which leave no doubt."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from agent.understanding.choices.positions import is_filler
from agent.understanding.patterns import fold, pattern

if TYPE_CHECKING:
    from agent.flows.value import Option

Chosen = dict[int, int | None]  # how many of the option at each position; None for all that there are

_TIMES = pattern(r"(\d{1,6}) ?[×x] ")
_BETWEEN_ATTRIBUTES = pattern(r"[(),·]| [-/] ")
_KEY = pattern(r"(?:^|(?<=,))[^,:]{1,30}:")
_JOINING = pattern(r"\band\b|和")


def from_picker(folded: str, options: Sequence["Option"]) -> Chosen:
    """What the page sends: `Label`, or `2 × Label; Other label`."""
    # A customer who types "2" means the second, whichever line has that id.
    ids = {_spelling(o["id"]): i for i, o in enumerate(options) if len(o["id"]) > 2 or not o["id"].isdigit()}
    names = ids | _labels(options)
    chosen: Chosen = {}
    pending = ""
    for piece in folded.split(";"):
        pending = f"{pending};{piece}" if pending else piece  # a label may hold a semicolon
        name, times = pending.strip(), _TIMES.match(pending.strip())
        if name in names:
            chosen[names[name]], pending = None, ""
        elif times and name[times.end() :] in names:
            chosen[names[name[times.end() :]]], pending = int(times[1]), ""
        elif pending.count(";") > 5:
            break
    return {} if pending.strip() else chosen


def quoted(folded: str, options: Sequence["Option"]) -> Chosen:
    """Whole labels with only courtesy around them, whatever they hold: "the Keyboard (none, 60%) please"."""
    chosen: Chosen = {}
    for label, position in sorted(_labels(options).items(), key=lambda entry: -len(entry[0])):
        if "(" in label and label in folded:
            chosen[position], folded = None, folded.replace(label, " ")
    return chosen if is_filler(_JOINING.sub(" ", folded)) else {}


def spelt_out(folded: str, options: Sequence["Option"]) -> Chosen:
    """Every attribute of one option and no more: "blue, 8 hours, not resistant", "zoom: 5x, storage: SD"."""
    said = " ".join(_KEY.sub(" ", folded).replace(",", " ").split())
    fits = []
    for position, option in enumerate(options):
        phrase = " ".join(attributes_of(option)[1:])
        found = (
            re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", said)
            if " " in phrase and phrase in said
            else None
        )
        if found and is_filler(f"{said[: found.start()]} {said[found.end() :]}"):
            fits.append(position)
    return {fits[0]: None} if len(fits) == 1 else {}


def attributes_of(option: "Option") -> tuple[str, ...]:
    """The parts of a label, its name first."""
    return _parts(option["label"]["en"])


@lru_cache(maxsize=4096)
def _parts(label: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in _BETWEEN_ATTRIBUTES.split(fold(label)) if part.strip())


@lru_cache(maxsize=4096)
def _spelling(label: str) -> str:
    return " ".join(fold(label).split())


def _labels(options: Sequence["Option"]) -> dict[str, int]:
    return {
        _spelling(label): position
        for position, option in enumerate(options)
        for label in (option["label"]["en"], option["label"]["zh"])
    }
