"""A file's format is told from its content, since names are often wrong."""

import codecs
import re
from dataclasses import replace
from itertools import islice
from pathlib import Path

from django.utils.translation import gettext as _

from shop.archives import is_archive
from shop.encoding import UNICODE, encoding_of, telling_cells
from shop.imports import limits
from shop.imports.files import delimited, json_objects, workbook
from shop.imports.files.source import Source
from shop.imports.options import Options
from shop.imports.problems import Problem, Rejected, quoted

PREAMBLE = re.compile(r"(?:[\s\ufeff]|//.*|```.*)*+")
JSON_START = re.compile(r'\{\s*["\'}/]|\[\s*[{\]/]')
# Old or password-protected Excel, PDF, gzip, PNG and JPEG.
OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"\x1f\x8b", b"\x89PNG", b"\xff\xd8\xff")


def sources_in(path: Path, options: Options) -> list[Source]:
    if is_archive(path):
        return workbook.sheets(path, options.sheet)
    with path.open("rb") as file:
        start = file.read(8)
        file.seek(0)
        encoding = "" if start.startswith(OTHER_FORMATS) else options.encoding or encoding_of(file)
    if not encoding:
        message = _(
            "This is not CSV, TSV, xlsx, JSON or JSON Lines. Save it as one of them, with no password."
        )
        raise Rejected(Problem(message))
    example = "" if options.encoding or encoding in UNICODE else _example(path, encoding)
    _check_text(path, encoding)
    return [replace(source, guessed_text=example) for source in _text_sources(path, encoding)]


def _text_sources(path: Path, encoding: str) -> list[Source]:
    with path.open(encoding=encoding) as file:
        start = PREAMBLE.sub("", file.read(65536), count=1)
    if not start.strip():
        raise Rejected(Problem(_("The file is empty.")))
    return (json_objects if JSON_START.match(start) else delimited).sources(path, encoding)


def _example(path: Path, encoding: str) -> str:
    """Text by which the owner can judge a guess. A file that is mostly UTF-8 is damaged instead."""
    with path.open("rb") as file:
        cells = list(islice(telling_cells(file), 200))
    if 2 * sum("\ufffd" not in cell.decode(errors="replace") for cell in cells) > len(cells):
        _check_text(path, "utf-8")
    return quoted(cells[0].decode(encoding, "replace")) if cells else ""


def _check_text(path: Path, encoding: str) -> None:
    line = 1
    try:
        "a".encode(encoding)  # some codecs are not for text
        decoder = codecs.getincrementaldecoder(encoding)()
        with path.open("rb") as file:
            while chunk := file.read(limits.MB):
                line += decoder.decode(chunk).count("\n")
        decoder.decode(b"", final=True)
    except UnicodeError as error:
        line += error.object[: error.start].count(b"\n") if isinstance(error, UnicodeDecodeError) else 0
        raise Rejected(Problem(_("the text is not valid %s.") % encoding, line, option="encoding")) from None
    except (LookupError, ValueError):
        message = _("%s is not a known encoding.") % quoted(encoding)
        raise Rejected(Problem(message, option="encoding")) from None
