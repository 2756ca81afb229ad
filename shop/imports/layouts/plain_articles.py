from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from shop.imports.columns import Column
from shop.imports.layouts.layout import Layout
from shop.imports.reading import Reading
from shop.imports.row import Row
from shop.knowledge.models import MAX_BODY, MAX_TITLE

COLUMNS = (
    Column("title", "question, subject, heading, 标题, 问题", required=True),
    Column("body", "answer, content, text, 正文, 内容, 答案, 回答", required=True),
)


def read(reading: Reading) -> Iterator[dict[str, str]]:
    seen: dict[str, tuple[int, str]] = {}

    def article(row: Row) -> dict[str, str] | None:
        title, body = " ".join(row.text("title", MAX_TITLE).split()), row.text("body", MAX_BODY)
        if not title or not body:
            raise row.bad("body" if title else "title", "")
        if title not in seen:
            seen[title] = row.line, body
            return {"title": title, "body": body}
        if seen[title][1] != body:
            raise row.bad("title", _("is already on line %s, with another body.") % seen[title][0])
        return None

    return reading.each(reading.rows(), article)


LAYOUT = Layout(gettext_lazy("plain columns"), COLUMNS, read, reports_other_columns=True)
