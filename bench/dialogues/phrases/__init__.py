"""Model-written things that customers type, by [move] and parted by |.

Slots: {item} and {item2} are goods that the request is about, and {kept} goods that are only mentioned.
"""

import random
import re
from functools import cache
from pathlib import Path
from zlib import crc32

from agent.wording import Language

HELD_OUT = 8  # one phrase in so many


@cache
def phrases(language: Language, *, held_out: bool) -> dict[str, list[str]]:
    text = Path(__file__).with_name(f"{language}.txt").read_text("utf-8")
    sections, found = re.split(r"^\[(.+)\]\n", text, flags=re.M), {}
    for move, ways in zip(sections[1::2], sections[2::2], strict=True):
        lines = re.split(r"[|\n]", ways.strip())
        found[move] = [one for one in lines if (crc32(one.encode()) % HELD_OUT == 0) == held_out] or lines
    return found


def called(name: str, chance: random.Random) -> str:
    return name.lower().split()[-1] if chance.random() < 0.6 else name


def with_slips(text: str, chance: random.Random) -> str:
    if chance.random() < 0.15:
        text = re.sub(r"[，。？！]|[,.?!](?= |$)|'", lambda mark: "" if mark[0].isascii() else " ", text)
    words = list(re.finditer(r"(?<![\w@.])[a-z]{5,}(?![\w@])", text))
    if words and chance.random() < 0.1:
        word = chance.choice(words)
        at = chance.randrange(word.start() + 1, word.end() - 1)
        text = text[:at] + chance.choice([text[at + 1] + text[at], text[at + 1]]) + text[at + 2 :]
    return text.strip() or "?"
