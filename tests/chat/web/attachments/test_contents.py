from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from chat.web import limits
from chat.web.attachments.contents import TYPES, BadFile, name_for, type_of, viewable
from tests.chat.web.attachments.samples import PDF, picture

# Generated: 128 by 64, red on the left and blue on the right, and marked to be turned a quarter clockwise.
HEIC = Path(__file__).with_name("turned.heic").read_bytes()


@pytest.mark.parametrize("format", TYPES)
def test_each_type_is_known_by_its_content(format):
    assert type_of(PDF if format == "PDF" else picture(format)) == TYPES[format]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a readable"),
        (b"\xff\xd8\xff<html>", "not a readable"),
        (picture()[:60], "not a readable"),
        (picture("BMP"), "not a readable"),
        (PDF[:30], "not a readable"),
        (PDF.ljust(limits.MAX_FILE_BYTES + 1), "10 MB"),
        (picture(size=(9000, 9000), mode="1"), "80 megapixels"),
    ],
    ids=["empty", "svg", "posing as jpeg", "cut png", "bmp", "cut pdf", "heavy", "huge"],
)
def test_anything_else_is_refused_with_its_cause(content, cause):
    with pytest.raises(BadFile, match=cause):
        type_of(content)


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("破损.JPG", "破损.JPG"),
        ("run.html", "run.html.jpeg"),
        ("a\r\n\u202eb\x00.jpg", "ab.jpg"),
        (" ", "file.jpeg"),
    ],
)
def test_a_name_cannot_mislead(given, kept):
    assert name_for(given, "image/jpeg") == kept


def test_an_iphones_photo_becomes_an_upright_jpeg():
    photo = Image.open(BytesIO(viewable(HEIC)))

    red, _green, blue = photo.getpixel((32, 10))
    assert (photo.format, photo.size, red > blue, dict(photo.getexif())) == ("JPEG", (64, 128), True, {})
    assert viewable(PDF) == PDF


def test_a_photo_that_is_cut_off_or_too_large_is_not_converted(monkeypatch):
    with pytest.raises(BadFile, match="not a readable"):
        viewable(HEIC[:-40])
    monkeypatch.setattr(limits, "MAX_PIXELS", 128 * 64 - 1)
    with pytest.raises(BadFile, match="megapixels"):
        viewable(HEIC)
