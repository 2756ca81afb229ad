"""What a file is, by its bytes. Its name and the type that the browser claims count for nothing."""

import mimetypes
import re
import threading
from io import BytesIO

import pi_heif
from PIL import Image

from agent.text import clean
from chat.web import limits

IMAGES = {"JPEG": "image/jpeg", "PNG": "image/png", "GIF": "image/gif", "WEBP": "image/webp"}
TYPES = IMAGES | {"PDF": "application/pdf"}
UNREADABLE = "The file is not a readable JPEG, PNG, HEIC, GIF, WebP or PDF."
# Line breaks, and the marks that make "gnp.exe" read as "exe.png".
MISLEADING = re.compile("[\t\n\r\u202a-\u202e\u2066-\u2069]")
LONGEST_SIDE = 4096  # of a converted photo

_converting = threading.Lock()  # one at a time, since a large photo takes hundreds of megabytes


class BadFile(Exception):
    pass


def viewable(content: bytes) -> bytes:
    """An iPhone's HEIC photo as a JPEG, since only Safari shows it. Anything else stays as it is."""
    if len(content) > limits.MAX_FILE_BYTES or not pi_heif.is_supported(content):
        return content
    try:
        photo = pi_heif.open_heif(BytesIO(content))
        _check_pixels(*photo.size)
        with _converting:
            image = photo.to_pillow()  # upright
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            image.convert("RGB").save(
                jpeg := BytesIO(), "JPEG", quality=85, icc_profile=image.info.get("icc_profile")
            )
    except (ValueError, OSError, EOFError, SyntaxError, RuntimeError):
        raise BadFile(UNREADABLE) from None
    return jpeg.getvalue()


def type_of(content: bytes) -> str:
    if not content:
        raise BadFile("The file is empty.")
    if len(content) > limits.MAX_FILE_BYTES:
        raise BadFile(f"The file is too large: the limit is {limits.MAX_FILE_BYTES // 2**20} MB.")
    if content.startswith(b"%PDF-") and b"%%EOF" in content:
        return TYPES["PDF"]
    try:
        with Image.open(BytesIO(content), formats=list(IMAGES)) as image:
            image.verify()  # reads the structure, and decodes no pixel
    except Image.DecompressionBombError:  # Pillow's own limit, which is above ours
        raise BadFile(f"The image is far over {limits.MAX_PIXELS // 10**6} megapixels, the limit.") from None
    except Exception:  # each format fails in ways of its own
        raise BadFile(UNREADABLE) from None
    _check_pixels(*image.size)
    return IMAGES.get(image.format or "", IMAGES["JPEG"])  # a phone's JPEG may be of the variant "MPO"


def _check_pixels(width: int, height: int) -> None:
    if width * height > limits.MAX_PIXELS:
        raise BadFile(f"The image is too large: the limit is {limits.MAX_PIXELS // 10**6} megapixels.")


def name_for(given: str, type: str) -> str:
    """It ends as its content demands, so that a download never opens as something else."""
    name = MISLEADING.sub("", clean(given)).strip()[-limits.MAX_FILE_NAME :] or "file"
    ending = "." + type.partition("/")[2]
    return name if name.lower().endswith((ending, *mimetypes.guess_all_extensions(type))) else name + ending
