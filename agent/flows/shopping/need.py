"""What a customer wants, read from their words and added to what they said before."""

from collections.abc import Iterator, Sequence
from typing import Literal, TypedDict

from agent.flows.shopping.bounds import Budget, Limit, take_budget, take_limits
from agent.flows.shopping.terms import Word, entry, words_in
from agent.understanding.choices.vocabulary import SIZES
from agent.understanding.patterns import fold, pattern

MAX_CRITERIA = 16  # of each sort
# A product has one of each, so two of them in a request mean either, and a later one replaces an earlier.
EXCLUSIVE = ("colour", "size", "material", "connection")

_OPPOSITES = {"expensive": "cheap", "heavy": "light", "slow": "fast", "loud": "quiet", "small": "big"}
_OPPOSITES |= {"short": "long", "thick": "thin"}
_SIZE = pattern(
    r"\bsize(?!s):? ?(?:is |us |uk |eu )?(\d{1,2}(?:\.5)?|x{0,3}[sl]|m|[23]xl|small|medium|large)\b",
    r"(?<![\w.])(\d\d(?:\.5)?|x{0,3}[sl]|m) ?[码号]|尺码 ?(\d\d|x{0,3}[sl]|m)\b",
    r"\b(xs|x{1,3}l|[23]xl|medium)\b|(加大[号码]|[大中小][号码])|\b(?:in|an?) ([sml]|small|large)(?=\W*$|,)",
)
_NO_BUDGET = pattern(
    r"\b(?:no|any|forget the|ignore the) (?:budget|price|limit)\b|不限预算|预算不限|没有预算"
)
_WHICH = pattern(r"^\W*(?:\w+,? )?which\b")  # it asks here, and joins clauses elsewhere
_DISLIKES = pattern(r"\b(?:don'?t (?:like|want)|not) (?:it|th(?:at|is)(?: one)?)\W*$|不喜欢(?:这[个款])?\W*$")


class Wish(TypedDict):
    """More or less of something."""

    term: str  # a quality ("light") or an attribute ("battery")
    sign: int  # -1 for its opposite
    degree: Literal["plain", "more", "most"]
    written: str


class Trait(TypedDict):
    """A word that a product should, or should not, answer to."""

    term: str
    wanted: bool
    defining: bool  # it stands with the goods' name, as in "gravel bike"
    written: str


class Need(TypedDict):
    budget: Budget | None
    limits: list[Limit]
    wishes: list[Wish]
    traits: list[Trait]
    another: bool  # anything but the last pick


class Request:
    """One message, with its numbers taken out and the rest in phrases."""

    def __init__(self, text: str) -> None:
        self.text = text
        rest, lifted = _NO_BUDGET.subn(" ", _WHICH.sub(" ", fold(text)))
        self.lifts_budget = bool(lifted)
        rest = _DISLIKES.sub(" another ", rest)
        sizes = [next(filter(None, found.groups())) for found in _SIZE.finditer(rest)]
        self.sizes = [Trait(term=size_term(s), wanted=True, defining=True, written=s.upper()) for s in sizes]
        self.limits, rest = take_limits(_SIZE.sub(" ", rest))
        self.budget, rest = take_budget(rest)
        self.phrases = list(phrases(words_in(rest)))

    def need(self, goods: str) -> Need:
        """All that it asks for besides the goods, which go by this term."""
        wishes: list[Wish] = []
        traits = list(self.sizes)
        measured = {limit["topic"] for limit in self.limits}
        for phrase in self.phrases:
            defining = any(word.term == goods for word in phrase)
            words = [word for word in phrase if word.term != goods and word.term not in measured]
            wishes += _wishes(words)
            traits += _traits(words, defining=defining)
        another = any(word.term == "another" for phrase in self.phrases for word in phrase)
        return Need(budget=self.budget, limits=self.limits, wishes=wishes, traits=traits, another=another)


def size_term(size: str) -> str:
    return f"size:{SIZES.get(size, size)}"


def phrases(words: Sequence[Word]) -> Iterator[list[Word]]:
    """Split at "and", and before "for". "Don't want red" stays whole."""
    phrase: list[Word] = []
    for word in words:
        if word.term in ("and", "for") and phrase:
            if phrase[-1].term == "not" and phrase[-1].written != "no" and word.written.isalpha():
                continue
            yield phrase
            phrase = []
        if word.term != "and":
            phrase.append(word)
    if phrase:
        yield phrase


def combine(old: Need | None, new: Need, *, lifts_budget: bool = False) -> Need:
    """The newer word on each matter stands. "Lighter" goes on as a liking for light things."""
    old = old or no_need()
    measured = {(limit["topic"], limit["dimension"]) for limit in new["limits"]}
    wished = {wish["term"] for wish in new["wishes"]}
    settled = {matter(trait) for trait in new["traits"] if trait["wanted"]}
    named = {trait["term"] for trait in new["traits"]}
    limits = [limit for limit in old["limits"] if (limit["topic"], limit["dimension"]) not in measured]
    wishes: list[Wish] = [{**wish, "degree": "plain"} for wish in old["wishes"] if wish["term"] not in wished]
    traits = [t for t in old["traits"] if matter(t) not in settled and t["term"] not in named]
    return Need(
        budget=new["budget"] or (None if lifts_budget else old["budget"]),
        limits=[*limits, *new["limits"]][-MAX_CRITERIA:],
        wishes=[*wishes, *new["wishes"]][-MAX_CRITERIA:],
        traits=[*traits, *new["traits"]][-MAX_CRITERIA:],
        another=new["another"] and not (new["traits"] or new["wishes"] or new["limits"] or new["budget"]),
    )


def no_need() -> Need:
    return Need(budget=None, limits=[], wishes=[], traits=[], another=False)


def matter(trait: Trait) -> str:
    section = entry(trait["term"]).section
    return section if section in EXCLUSIVE and trait["wanted"] else trait["term"]


def _wishes(words: list[Word]) -> Iterator[Wish]:
    used: set[int] = set()
    for at, word in enumerate(words):
        if word.section == "quality":
            subject = _subject(words, at)
            used.add(subject)
            yield _wish(words, at, subject)
    for at, word in enumerate(words):
        if (
            at not in used
            and word.section != "grammar"
            and (word.section == "topic" or _is_graded(words, at))
        ):
            yield _wish(words, at, at)


def _is_graded(words: list[Word], at: int) -> bool:
    return (
        words[at].section in ("", "feature")
        and at > 0
        and words[at - 1].term in ("more", "most", "less", "least")
    )


def _subject(words: list[Word], at: int) -> int:
    """The attribute in "bigger screen", "better camera" and "续航更长", or else the quality itself."""
    if words[at].term not in ("big", "small", "long", "short", "good", "fast"):
        return at
    earlier = at - 2 if at > 1 and words[at - 1].section == "grammar" else at - 1
    for other in (at + 1, earlier):
        if 0 <= other < len(words) and (words[other].section == "topic" or words[other].term == "camera"):
            return other
    return at


def _wish(words: list[Word], at: int, subject: int) -> Wish:
    word, marks = words[at], set()
    for earlier in reversed(words[:at]):
        if earlier.section != "grammar":
            break
        marks.add(earlier.term)
    marks |= {later.term for later in words[at + 1 : at + 3] if later.term == "bit"}
    if subject == at and word.section == "topic":  # "内存多一点"
        marks |= {later.term for later in words[at + 1 : at + 2] if later.term in ("more", "less")}
    lessened = bool(marks & {"less", "least"})
    sign = -1 if lessened or marks & {"not", "too"} else 1
    sign *= -1 if word.term in _OPPOSITES else 1
    term = words[subject].term if subject != at else _OPPOSITES.get(word.term, word.term)
    written = words[subject].written
    if marks & {"most", "least"}:
        return Wish(term=term, sign=sign, degree="most", written=written)
    compares = marks & {"more", "less", "bit", "too"} and "not" not in marks
    return Wish(term=term, sign=sign, degree="more" if compares else "plain", written=written)


def _traits(words: list[Word], *, defining: bool) -> Iterator[Trait]:
    wanted = True
    for at, word in enumerate(words):
        if word.term == "not":
            wanted = False
        elif word.section == "quality":
            wanted = True  # the "not" of "not too heavy" is spent
        elif word.section not in ("grammar", "topic") and (word.section or not _is_graded(words, at)):
            yield Trait(term=word.term, wanted=wanted, defining=defining, written=word.written)
