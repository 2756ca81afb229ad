import io

import pytest
from django.core.management import CommandError, call_command

from tests.shop.imports.files import exported, sample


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
