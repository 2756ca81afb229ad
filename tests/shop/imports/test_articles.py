import io
import json
import zipfile

import pytest
from django.core.management import CommandError, call_command

from shop.knowledge import files
from shop.knowledge.models import Article
from tests.shop.imports.files import as_zip, exported, sample


def test_a_table_of_articles_is_imported_and_updated(owner):
    owner.imports("articles", sample("articles.csv"))
    said = owner.imports("articles", "问题,答案\nGift cards,Valid for ever.\n退货,三十天内可以退货。")

    assert "1 added, 1 updated" in said
    bodies = dict(exported("articles", "title", "body"))
    assert bodies["Returns"].endswith("30 days.\n\nKeep the receipt, please.")
    assert (bodies["Gift cards"], bodies["退货"]) == ("Valid for ever.", "三十天内可以退货。")


@pytest.mark.parametrize(("row", "cause"), [("B,", "column body"), ("A,other", "column title")])
def test_a_bad_article_is_named_by_its_line(owner, row, cause):
    assert f"Line 3, {cause}" in owner.is_refused("articles", f"title,body\nA,text\n{row}")


def test_a_folder_is_imported_as_articles_only(db, tmp_path):
    with pytest.raises(CommandError, match="holds no Markdown"):
        call_command("import_data", "articles", str(tmp_path))
    (tmp_path / "returns.md").write_text("# Returns\n\nWithin 30 days.")
    with pytest.raises(CommandError, match="Only articles"):
        call_command("import_data", "orders", str(tmp_path))

    call_command("import_data", "articles", str(tmp_path), stdout=io.StringIO())

    assert exported("articles") == [{"title": "Returns", "body": "Within 30 days."}]


WRAP, SECRET = "<p>It costs <strong>$2</strong>.</p>\n\n    <ul><li>Tick the box.</li></ul>", "<p>Secret</p>"
HELP_CENTRES = {
    "Zendesk": {
        "sections": [{"id": 1, "name": "Gifts", "description": "About gifts"}],
        "articles": [
            {"title": "Wrap & tag", "body": WRAP, "draft": False, "user_segment_id": None, "id": 1},
            {"title": "Sale", "body": SECRET, "draft": True, "user_segment_id": None, "id": 2},
            {"title": "For staff", "body": SECRET, "draft": False, "user_segment_id": 7, "id": 3},
            {"title": "Empty", "body": None, "draft": False, "user_segment_id": None, "id": 4},
        ],
    },
    "Intercom": {
        "pages": {"page": 1},
        "data": [
            {"title": "Sale", "description": None, "body": SECRET, "state": "draft"},
            {"title": "Wrap & tag", "description": "In short", "body": WRAP, "state": "published"},
        ],
    },
    "Freshdesk": [
        {"category": {"name": "Help", "description": "All", "folders": [{"articles": [article]}]}}
        for article in (
            {"title": "Wrap & tag", "description": WRAP, "status": 2},
            {"title": "Sale", "description": SECRET, "status": 1},
        )
    ],
    "WordPress": [
        {"title": {"rendered": "Wrap &#038; tag"}, "content": {"rendered": WRAP}, "status": "publish"},
        {"title": {"rendered": "Sale"}, "content": {"rendered": SECRET}, "status": "future"},
    ],
    "schema.org": {
        "mainEntity": [{"name": "Wrap & tag", "acceptedAnswer": {"@type": "Answer", "text": WRAP}}]
    },
    "a FAQ": {"faqs": [{"q": "Wrap & tag", "a": WRAP}]},
}


@pytest.mark.parametrize("program", HELP_CENTRES)
def test_a_help_centres_export_gives_formatted_text_and_nothing_unpublished(owner, program):
    owner.imports("articles", json.dumps(HELP_CENTRES[program]))

    assert exported("articles") == [{"title": "Wrap & tag", "body": "It costs **$2**.\n\n- Tick the box."}]


def test_a_title_may_occur_in_two_sections(owner):
    owner.imports("articles", "title,body,section\nBasics,Oil it.,Care\nBasics,Wrap it.,Gifts")

    assert exported("articles", "title") == ["Basics", "Basics (Gifts)"]


def test_a_zip_of_pages_is_read_without_being_unpacked(owner, tmp_path):
    pages = {"/help/fees.md": "# Fees\nNone.", "help/退货.html": "<p>七天</p>", "help/a.md": "# Empty"}
    said = owner.imports("articles", as_zip(pages | {"__MACOSX/help/._fees.md": b"\0", "logo.png": b"\0"}))

    assert exported("articles", "title", "body") == [("Fees", "None."), ("退货", "七天")]
    assert "Pages with no text, which were left out: 1" in said
    assert list(tmp_path.iterdir()) == [owner.path]


@pytest.mark.parametrize(
    ("archive", "cause"),
    [
        (lambda: as_zip({"a.md": b"a" * (files.MAX_FILE + 1)}), "a.md: the file is larger than 5 MB"),
        (lambda: as_zip({f"{n}.md": bytes(files.MAX_FILE) for n in range(41)}), "limit of 200 MB"),
        (lambda: as_zip({"a.md": "Text"}, zipfile.ZIP_BZIP2), "unusual compression"),
        (lambda: as_zip({"a.md": "Text"})[:-9], "damaged"),
        (
            lambda: as_zip({"a.md": "Text"}, zipfile.ZIP_STORED).replace(b"Text", b"Next"),
            "a.md: The file is dam",
        ),
        (lambda: as_zip({"a.zip": as_zip({"a.md": "Text"})}), "no Markdown or HTML file"),
    ],
)
def test_a_zip_that_is_a_bomb_or_damaged_is_refused(owner, archive, cause):
    assert cause in owner.is_refused("articles", archive())


def test_a_text_file_is_a_table_if_it_has_the_headings_and_else_one_article(db, tmp_path):
    (tmp_path / "Returns.txt").write_text("Returns\n\nSend it back within 30 days, and we refund you.")
    (tmp_path / "faq.txt").write_text("title\tbody\nFees\tNone.")
    (tmp_path / "other.txt").write_text("one\ttwo\nFees\tNone.")

    for name in ("Returns.txt", "faq.txt"):
        call_command("import_data", "articles", str(tmp_path / name), stdout=io.StringIO())
    with pytest.raises(CommandError, match="title"):
        call_command("import_data", "articles", str(tmp_path / "other.txt"))

    assert sorted(dict(exported("articles", "title", "body"))) == ["Fees", "Returns"]


def test_the_first_import_says_that_it_switches_the_demos_articles_off(owner, settings):
    settings.STILLHERE_DEMO = True
    Article.objects.create(title="Made up", body="Text", demo=True)

    assert "Demo articles" in owner.imports("articles", "title,body\nA,text")
    assert "Demo articles" not in owner.imports("articles", "title,body\nB,text")
