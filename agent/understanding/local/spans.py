"""A message and its clauses, each with what the classifier makes of it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from agent.understanding.classifier import Chances
from agent.understanding.local.cues import actions_in, cues_in
from agent.understanding.patterns import PUNCTUATION, clauses, fold, pattern, plain
from agent.understanding.values import spot_email, spot_orders
from agent.understanding.values.addresses import address_span

LIKELY_ENOUGH = 0.3
MAX_PARTS = 5
MAX_SPLIT = 1000  # characters

_JOINT = pattern(
    r" (?=(?:and|also|then|plus|but|so|&) (?:also |then |please |just )?"
    r"(?:i|i'[dm]|can|could|wh|how|do|is|refund|return|cancel|exchange|swap|change|update|remove|track|tell|check"
    r"|send|make|ship))",
    r" (?=also )|(?=另外|还有|顺便|然后|并且|同时|再帮|再把)",
    r"(?<=[^\x00-\x7f]) (?=[^\x00-\x7f])",  # a space is the comma of hurried Chinese
)
_CONTACT = pattern(
    r"(?:\b(?:and )?(?:my |the )?e-?mail(?: address)?(?: is|:)?|(?:我的)?邮箱[是:]?)? ?"
    r"(?<![a-z0-9_.+'-])[a-z0-9_.+'-]{1,64}@[a-z0-9.-]{1,80}"
)


@dataclass(frozen=True)
class Span:
    text: str
    classify: Callable[[str], Chances]
    gist: str = ""  # the words to classify, if not all of them

    @cached_property
    def chances(self) -> Chances:
        text = self.gist or self.text
        contact = _CONTACT.search(fold(text[:MAX_SPLIT]))  # an email is never the subject
        rest = f"{text[: contact.start()]} {text[contact.end() :]}".strip(PUNCTUATION) if contact else ""
        return self.classify(rest or text)

    @cached_property
    def cues(self) -> frozenset[str]:
        return cues_in(self.text)

    @cached_property
    def actions(self) -> frozenset[str]:
        return actions_in(self.text)

    @cached_property
    def values(self) -> list[str]:
        """Its order numbers and its email."""
        return [*spot_orders(self.text), *filter(None, [spot_email(self.text)])]

    @property
    def is_a_value(self) -> bool:
        return bool(self.values) and plain(self.text) == plain(self.values[0])

    @cached_property
    def parts(self) -> list["Span"]:
        """Its clauses, which joined give the text again. None if it is all one."""
        folded = fold(self.text[:MAX_SPLIT])
        starts = {start for start, _ in clauses(folded)} | {
            joint.start() for joint in _JOINT.finditer(folded)
        }
        first, last = address_span(self.text) or (0, 0)  # whose commas part nothing
        edges = sorted({0, *(at for at in starts if not first < at < last), len(self.text)})
        parts: list[str] = []
        for part in (self.text[start:end] for start, end in pairwise(edges)):
            if parts and (len(plain(parts[-1])) < 2 or len(plain(part)) < 2):
                parts[-1] += part
            else:
                parts.append(part)
        while len(parts) > MAX_PARTS:
            at = min(range(len(parts) - 1), key=lambda at: _gap(parts[at], parts[at + 1]))
            parts[at : at + 2] = [parts[at] + parts[at + 1]]
        return [Span(part, self.classify) for part in parts] if len(parts) > 1 and not self.gist else []

    def chance(self, labels: Iterable[str]) -> float:
        chances = self.chances.of
        return sum([chances[label] for label in labels if label in chances])

    def may_mean(self, *labels: str) -> bool:
        """The bar for a reading that would cost the customer something if it were wrong."""
        return max(part.chance(labels) for part in (self, *self.parts)) >= LIKELY_ENOUGH


def _gap(first: str, second: str) -> tuple[bool, int]:
    """How far apart two clauses are: those of one sentence are joined first, and short ones before long."""
    return first.rstrip()[-1:] in ".!?。！？", len(first) + len(second)
