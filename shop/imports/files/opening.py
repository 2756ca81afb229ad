"""A file's format is told from its content, since names are often wrong."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.utils.translation import gettext as _

from shop.imports.files import delimited, json_objects, workbook
from shop.imports.files.encoding import encoding_of
from shop.imports.files.source import Source
from shop.imports.options import Options
from shop.imports.problems import Problem, Rejected

JSON_START = re.compile(r'\s*(\{\s*["\'}]|\[\s*[{\]])')
# Old or password-protected Excel, PDF, gzip, PNG and JPEG.
OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"\x1f\x8b", b"\x89PNG", b"\xff\xd8\xff")


@contextmanager
def sources_in(path: Path, options: Options) -> Iterator[list[Source]]:
    with path.open("rb") as file:
        start = file.read(8)
    if start.startswith(OTHER_FORMATS):
        message = _(
            "This is not CSV, TSV, xlsx, JSON or JSON Lines. Save it as one of them, with no password."
        )
        raise Rejected(Problem(message))
    if start.startswith(b"PK\x03\x04"):
        with workbook.sheets(path, options.sheet) as sheets:
            yield sheets
    else:
        yield _text_sources(path, encoding_of(path, options.encoding))


def _text_sources(path: Path, encoding: str) -> list[Source]:
    with path.open(encoding=encoding) as file:
        start = json_objects.PREAMBLE.sub("", file.read(65536), count=1)
    if not start.strip():
        raise Rejected(Problem(_("The file is empty.")))
    if JSON_START.match(start):
        return [json_objects.source(path, encoding)]
    return delimited.sources(path, encoding)
