"""What code knows of each language: its yes and no, and its words for an effect."""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any, Literal

Kind = Literal["effects", "favours", "done", "denial", "pledges", "facts"]

MAX_ANSWER = 80

_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+|(?<=[。！？؟])|\n")
_CLAUSE_END = re.compile(r"[,;，；、،]\s|[，；、]| [-–—] ")
_UNSEEN = re.compile("[\u00ad\u064b-\u0652\u200b-\u200f\u2060\ufeff*_`]")  # Arabic vowel marks among them


@cache
def languages() -> dict[str, dict[str, Any]]:
    return tomllib.loads(Path(__file__).with_name("languages.toml").read_text("utf-8"))


def folded(text: str) -> str:
    text = _UNSEEN.sub("", unicodedata.normalize("NFKC", text))
    return " ".join(text.lower().replace("’", "'").split())


def sentences_in(text: str) -> list[str]:
    return [sentence.strip() for sentence in _SENTENCE_END.split(text) if sentence.strip()]


def plain_answer(text: str, language: str) -> Literal["yes", "no"] | None:
    """If the text says that in this language, and nothing more."""
    if (
        len(text) > MAX_ANSWER
        or not (book := languages().get(language, {})).get("yes")
        or {*"?？¿؟"} & {*text}
    ):
        return None

    def is_only(phrases: list[str]) -> bool:
        said, polite = ("|".join(map(_letters, some)) for some in (phrases, book["polite"]))
        return bool(re.fullmatch(f"(?:{polite})*(?:{said})(?:{said}|{polite})*", _letters(text)))

    return "no" if is_only(book["no"]) else "yes" if is_only([*book["yes"], "ok", "okay"]) else None


def words_of(kind: Kind, text: str, *codes: str) -> set[str]:
    """Those in the text, in any of these languages; by default in any at all."""
    return {found[0] for found in _pattern(kind, codes).finditer(folded(text))}


def claims_an_effect(text: str) -> bool:
    """Whether some clause says that money has been paid back, or an order changed."""
    return any(
        words_of("effects", clause, code)
        and words_of("done", clause, code)
        and not words_of("denial", clause, code)
        for sentence in sentences_in(text)
        for clause in _CLAUSE_END.split(sentence)
        for code in languages()
    )


@cache
def _pattern(kind: Kind, codes: tuple[str, ...]) -> re.Pattern[str]:
    books = [book for code, book in languages().items() if kind in book and (code in codes or not codes)]
    return re.compile("|".join(book[kind] for book in books) or "(?!)")


def _letters(text: str) -> str:
    """A figure, a sign or an emoji stays, and so spoils a yes."""
    return re.escape("".join(c for c in folded(text) if unicodedata.category(c)[0] not in "PZ"))
