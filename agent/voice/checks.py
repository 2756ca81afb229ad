"""What of a model's wording a customer may see.

Code cannot tell a true sentence about a refund from a false one. So the model writes none: such a sentence is
the flow's own, word for word. A translation cannot be held to that, and is shown with its original.
"""

import re

from agent.answers.terms import language_of, terms
from agent.phrasebook import claims_an_effect, folded, languages, plain_answer, sentences_in, words_of
from agent.phrasebook.figures import figures_allowed_by, figures_in
from agent.understanding.answers import yes_or_no
from agent.voice.script import Part, is_binding
from agent.wording import FIXED

MAX_ADDED = 500  # characters, beyond twice the fixed reply's
MAX_LABEL = 100
MIN_SHARED = 1 / 3  # of the terms of a question, or of a long sentence
LONG = 6  # terms

_NAME = re.compile(r"(?<=[a-z,] )[A-Z][A-Za-z]+")
_MARKUP = re.compile(r"[<>{}\[\]]")


def fault_in_sentence(sentence: str, part: Part, heard: str) -> str:
    """Why it may not be shown, or nothing. `heard` is what the customer wrote, which may hold a name."""
    if folded(sentence) in map(folded, sentences_in(part.text)):
        return ""
    if set(_MARKUP.findall(sentence)) - set(part.facts):
        return "markup"
    if not figures_in(sentence) <= figures_allowed_by(part.facts):
        return "a figure that is not in the facts"
    if part.translate:
        return _fault_in_translation(sentence, part)
    if is_binding(sentence):
        return "a promise of its own"
    known = folded(part.facts)
    if not all(word in known for word in words_of("facts", sentence)):
        return "a figure that is not in the facts"
    names = _NAME.findall(sentence) if part.language == "en" else []
    return "a name that is not in the facts" * any(
        folded(name) not in known + folded(heard) for name in names
    )


def fault_in(text: str, part: Part, heard: str) -> str:
    """The same for a whole reply, which must also say all that the fixed one does."""
    said, fixed = sentences_in(text), sentences_in(part.text)
    if not said or len(text) > 2 * len(part.text) + MAX_ADDED:
        return "no reply, or too long a one"
    if fault := next(filter(None, (fault_in_sentence(one, part, heard) for one in said)), ""):
        return fault
    asked, to_ask = ([one for one in some if one[-1] in "?？؟"] for some in (said, fixed))
    if len(asked) > len(to_ask):
        return "a question of its own"
    if part.aside:
        return ""
    if not {one for one in figures_in(part.text) if one[0].isalnum()} <= figures_in(text):
        return "a figure left out"
    refuses = part.language in languages() and words_of("denial", part.text, *FIXED)
    if refuses and not words_of("denial", text, part.language, *FIXED):
        return "a refusal left out"
    return "" if part.translate else _fault_in_rewording(said, asked, to_ask, part)


def needs_its_original(text: str, part: Part) -> bool:
    """Whether a translation is of something that the customer may rely on."""
    if not part.translate or text == part.text:
        return False
    speaks_of_effects = words_of("effects", f"{text} {part.text * (not part.aside)}")
    return bool(speaks_of_effects) or part.takes_a_yes or part.language not in languages()


def is_fit_label(label: str, original: str, language: str) -> bool:
    is_an_answer = plain_answer(label, language) or yes_or_no(label)
    says_more = figures_in(label) != figures_in(original) or words_of("favours", label)
    return 0 < len(label) <= MAX_LABEL and not (is_an_answer or says_more or claims_an_effect(label))


def _fault_in_translation(sentence: str, part: Part) -> str:
    is_new = any(
        words_of(kind, sentence) and not words_of(kind, part.text) for kind in ("effects", "favours")
    )
    is_early = claims_an_effect(sentence) and not claims_an_effect(part.text)
    return "a promise of its own" * bool(is_new or is_early)


def _fault_in_rewording(said: list[str], asked: list[str], to_ask: list[str], part: Part) -> str:
    text, kept, own = " ".join(said), list(map(folded, part.kept)), list(map(folded, said))
    if not set(kept) <= set(own) or (part.takes_a_yes and own[-len(kept) :] != kept):
        return "a fixed sentence left out"
    if len(asked) < len(to_ask) or not all(map(_covers, asked, to_ask)):
        return "another question"
    if not all(_covers(text, one) for one in sentences_in(part.text) if len(terms(one)) >= LONG):
        return "a sentence left out"
    return "another language" * (part.language == "en" == language_of(part.text) != language_of(text))


def _covers(text: str, fixed: str) -> bool:
    wanted = set(terms(fixed))
    return len(wanted & set(terms(text))) >= MIN_SHARED * len(wanted)
