"""Cut an article at its headings, and a long section between its paragraphs."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from markdown_it import MarkdownIt

# In UTF-8 bytes, which measure English and Chinese about alike: some 110 words, or 230 characters.
PASSAGE_SIZE = 700
MAX_HEADING = 200

_BLOCKS = MarkdownIt("commonmark").enable("table").disable("inline")
_SENTENCE = re.compile(r".{1,230}?(?:[.!?;]\s+|[。！？；]|\Z)|.{1,230}\s|.{1,230}", re.DOTALL)
_TABLE_HEAD = re.compile(r"[^\n]*\|[^\n]*\n[ |:-]+\n")


class Section(NamedTuple):
    heading: str
    text: str


def split(body: str) -> list[Section]:
    sections = [
        Section(heading, text)
        for heading, blocks in groupby(_blocks(body), key=lambda block: block.heading)
        for text in _packed([part for block in blocks for part in _parts(block.text)], "\n\n")
    ]
    return sections or [Section("", text) for text in _parts(body.strip()) if text]  # only headings


def _blocks(body: str) -> Iterator[Section]:
    lines = re.split(r"\r\n?|\n", body)
    tokens = _BLOCKS.parse(body)
    headings: dict[str, str] = {}  # those in force, by tag
    for position, token in enumerate(tokens):
        if token.level or not token.map or token.type == "hr":
            continue
        if token.type == "heading_open":
            headings = {tag: text for tag, text in headings.items() if tag < token.tag}
            headings[token.tag] = tokens[position + 1].content[:MAX_HEADING]
        else:
            yield Section(" / ".join(headings.values()), "\n".join(lines[slice(*token.map)]).strip())


def _parts(block: str) -> list[str]:
    # A list or a table is worth keeping whole, up to a point.
    if _size(block) <= 2 * PASSAGE_SIZE:
        return [block]
    head = found[0] if (found := _TABLE_HEAD.match(block)) else ""
    lines = block.removeprefix(head).splitlines(keepends=True)
    pieces = [
        piece
        for line in lines
        for piece in (_SENTENCE.findall(line) if _size(line) > PASSAGE_SIZE else [line])
    ]
    return [head + text for text in _packed(pieces, "")]


def _packed(pieces: list[str], joint: str) -> list[str]:
    packs: list[str] = []
    for piece in pieces:
        introduces = packs and packs[-1].endswith((":", "：")) and _size(packs[-1]) < PASSAGE_SIZE
        if packs and (introduces or _size(packs[-1] + piece) <= PASSAGE_SIZE):
            packs[-1] += joint + piece
        else:
            packs.append(piece)
    return [pack.strip() for pack in packs if pack.strip()]


def _size(text: str) -> int:
    return len(text.encode())
