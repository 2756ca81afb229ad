from collections import Counter
from dataclasses import dataclass, field

from shop.imports.options import Options
from shop.imports.values.convention import Convention


@dataclass
class Context:
    """What all the rows of a file share: how it writes its values, and the notes for its owner."""

    options: Options
    currency: str  # of amounts that name none
    date_order: Convention
    decimals: Convention
    notes: Counter[str] = field(default_factory=Counter)

    def note(self, what: str) -> None:
        self.notes[what] += 1
