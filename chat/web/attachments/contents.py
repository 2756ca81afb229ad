"""What a file is, by its bytes. Its name and the type that the browser claims count for nothing."""

import mimetypes
import re
from io import BytesIO

from PIL import Image

from agent.text import clean
from chat.web import limits

IMAGES = {"JPEG": "image/jpeg", "PNG": "image/png", "GIF": "image/gif", "WEBP": "image/webp"}
TYPES = IMAGES | {"PDF": "application/pdf"}
# Line breaks, and the marks that make "gnp.exe" read as "exe.png".
MISLEADING = re.compile("[\t\n\r\u202a-\u202e\u2066-\u2069]")


class BadFile(Exception):
    pass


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
        raise BadFile("The file is not a readable JPEG, PNG, GIF, WebP or PDF.") from None
    if image.width * image.height > limits.MAX_PIXELS:
        raise BadFile(f"The image is too large: the limit is {limits.MAX_PIXELS // 10**6} megapixels.")
    return IMAGES.get(image.format or "", IMAGES["JPEG"])  # a phone's JPEG may be of the variant "MPO"


def name_for(given: str, type: str) -> str:
    """It ends as its content demands, so that a download never opens as something else."""
    name = MISLEADING.sub("", clean(given)).strip()[-limits.MAX_FILE_NAME :] or "file"
    ending = "." + type.partition("/")[2]
    return name if name.lower().endswith((ending, *mimetypes.guess_all_extensions(type))) else name + ending
