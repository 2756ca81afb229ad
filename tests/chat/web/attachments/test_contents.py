import pytest

from chat.web import limits
from chat.web.attachments.contents import TYPES, BadFile, name_for, type_of
from tests.chat.web.attachments.samples import PDF, picture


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
