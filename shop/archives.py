"""Zip files, which may unpack to far more than they weigh."""

import zlib
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.utils.translation import gettext as _

MAX_ENTRIES = 50_000
DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError)


def is_archive(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) in (b"PK\x03\x04", b"PK\x05\x06")


def open_archive(path: Path) -> ZipFile:
    """One whose entries unpack, piece by piece, to no more than their stated sizes. Or a ValueError."""
    try:
        archive = ZipFile(path)
    except DAMAGE:
        raise ValueError(_("The file is damaged.")) from None
    entries = archive.infolist()
    if len(entries) > MAX_ENTRIES:
        fault = _("The zip file holds more than %s files.") % MAX_ENTRIES
    # zipfile unpacks the other methods with no bound.
    elif any(e.flag_bits & 1 or e.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for e in entries):
        fault = _("The zip file has a password, or an unusual compression. Make an ordinary one.")
    else:
        return archive
    archive.close()
    raise ValueError(fault)
