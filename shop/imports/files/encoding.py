"""Which encoding a text file has.

General detectors misjudge a table that is ASCII but for a few names. So only the two legacy encodings
of English and Chinese Excel are recognised, and any other is asked for rather than guessed.
"""

import codecs
import re
from functools import partial
from pathlib import Path

from django.utils.translation import gettext as _

from shop.imports.problems import Problem, Rejected, quoted

CHUNK = 1 << 20
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
NON_ASCII = re.compile(r"[^\x00-\x7f]")
NON_ASCII_RUN = re.compile(r"[^\x00-\x7f]+")
INSIDE_A_WORD = re.compile(r"(?<=[A-Za-z])[^\x00-\x7f](?=[A-Za-z])")
# What other encodings look like as Windows-1252: a row of accents, or a sign or capital inside a word.
NOT_WESTERN = re.compile(r"[^\x00-\x7f\xa0]{4,}|(?<=[a-z])[^\x00-\x7fß-ÿœšž\xa0\xad’‘´–—…·•®™°×](?=[a-z])")


def encoding_of(path: Path, given: str = "") -> str:
    """An encoding that is known to decode the whole file."""
    with path.open("rb") as file:
        start = file.read(4096)
    encoding = _marked(start) or (_known(given) if given else _wide(start))
    bad_line = _first_bad_line(path, encoding or "utf-8")
    if bad_line is None:
        return encoding or "utf-8"
    if encoding:
        raise Rejected(Problem(_("the text is not valid %s.") % encoding, bad_line, option="encoding"))
    return _legacy(path, bad_line)


def _marked(start: bytes) -> str:
    return next((encoding for mark, encoding in MARKS.items() if start.startswith(mark)), "")


def _known(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise Rejected(Problem(_("%s is not a known encoding.") % quoted(name), option="encoding")) from None
    return name


def _wide(start: bytes) -> str:
    """UTF-16 without its mark shows by the zero in every other byte of separators and digits."""
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(even - odd) <= len(start) / 10:
        return ""
    return "utf-16-le" if odd > even else "utf-16-be"


def _first_bad_line(path: Path, encoding: str) -> int | None:
    decoder = codecs.getincrementaldecoder(encoding)()
    line = 1
    with path.open("rb") as file:
        try:
            while chunk := file.read(CHUNK):
                line += decoder.decode(chunk).count("\n")
            decoder.decode(b"", final=True)
        except UnicodeDecodeError as error:
            return line + error.object[: error.start].count(b"\n")
        except UnicodeError:
            return line
    return None


def _legacy(path: Path, bad_line: int) -> str:
    sample = _non_ascii_lines(path)
    if not _is_damaged_utf8(sample):
        for encoding, is_plausible in (("gb18030", _is_chinese), ("windows-1252", _is_western)):
            if is_plausible(sample.decode(encoding, "ignore")) and _first_bad_line(path, encoding) is None:
                return encoding
    message = _("the text is not UTF-8, and its encoding cannot be told. Save the file as UTF-8.")
    raise Rejected(Problem(message, bad_line, option="encoding"))


def _non_ascii_lines(path: Path) -> bytes:
    sample = bytearray()
    with path.open("rb") as file:
        for line in iter(partial(file.readline, CHUNK), b""):
            if not line.isascii():
                sample += line
            if len(sample) > CHUNK:
                break
    return bytes(sample)


def _is_damaged_utf8(sample: bytes) -> bool:
    runs = NON_ASCII_RUN.findall(sample.decode("utf-8", "replace"))
    return 2 * sum("\ufffd" not in run for run in runs) >= len(runs)


def _is_chinese(text: str) -> bool:
    """Most of it is from GB 2312's punctuation and its first level, the 3,755 everyday characters."""
    first_bytes = (c.encode("gb2312", "replace")[0] for c in NON_ASCII.findall(INSIDE_A_WORD.sub("", text)))
    everyday = sum(0xA1 <= first <= 0xA3 or 0xB0 <= first <= 0xD7 for first in first_bytes)
    return everyday > 0 and 2 * everyday >= len(NON_ASCII.findall(text))


def _is_western(text: str) -> bool:
    return 10 * len(NOT_WESTERN.findall(text)) < len(NON_ASCII_RUN.findall(text))
