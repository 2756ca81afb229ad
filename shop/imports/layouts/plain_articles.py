"""Articles in a table, which is also what Zendesk, Intercom, Freshdesk and WordPress export."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from shop.imports import limits
from shop.imports.columns import Column
from shop.imports.layout import Layout
from shop.imports.problems import BadRow, Problem
from shop.imports.reader import Reader
from shop.imports.row import Row
from shop.knowledge.files import free_title
from shop.knowledge.markup import as_markdown, as_title
from shop.knowledge.models import MAX_BODY, MAX_TITLE

TITLE = Column("title", "question, subject, heading, article title, post title, q, 标题, 问题", True)
COLUMNS = (
    TITLE,
    Column(
        "body",
        "answer, content, text, body html, html, article body, post content, accepted answer, description, a,"
        "正文, 内容, 答案, 回答",
        True,
    ),
    Column("status", "state, post status, 状态"),
    Column("draft", "is draft, 草稿"),
    Column("archived", "hidden, private, internal"),
    Column("published", "is published, is public, visible"),
    Column("audience", "user segment id, user segment ids"),  # Zendesk's, for those who have signed in
    Column("section", "section name, folder, folder name, category, collection, locale, language, id, 分类"),
)
# Freshdesk numbers them: 1 is a draft, and 2 is published.
STATUS_WORDS = {
    "published": "published publish public live online active 2 已发布",
    "draft": (
        "draft autodraft unpublished notpublished archived private internal hidden pending review inreview"
        " future scheduled trash deleted inactive offline 1 草稿 未发布"
    ),
}
STATUSES = {word: status for status, words in STATUS_WORDS.items() for word in words.split()}


def read(reader: Reader) -> Iterator[dict[str, str]]:
    seen: dict[str, tuple[int, str]] = {}

    def article(row: Row) -> dict[str, str] | None:
        if not _is_public(row):
            reader.note(_("Drafts and pages that are not public, which were left out"))
            return None
        title, written = as_title(row.text("title", MAX_TITLE)), row.text("body", limits.ROW_CHARACTERS)
        if not title or not (written or row.has("section")):
            raise row.bad("body" if title else "title", "")
        try:
            body = as_markdown(written)
        except ValueError as error:
            raise BadRow(Problem(str(error), row.line, row.heading("body"))) from None
        if len(body) > MAX_BODY:
            raise row.bad("body", _("has more than %s characters.") % MAX_BODY)
        if not body:
            reader.note(_("Pages with no text, which were left out"))
            return None
        if title in seen:
            if seen[title][1] == body:
                return None
            if not row.has("section"):
                raise row.bad("title", _("is already on line %s, with another body.") % seen[title][0])
            reader.note(_("Titles that were taken, and got their section's name as well"))
            title = free_title(title, row.text("section"), seen)
        seen[title] = row.line, body
        return {"title": title, "body": body}

    return reader.each(reader.rows(), article)


def _is_public(row: Row) -> bool:
    return not (
        (row.has("status") and row.choice("status", STATUSES) == "draft")
        or row.flag("draft")
        or row.flag("archived")
        or row.yes_or_no("published") is False  # it may also be a date
        or row.has("audience")
    )


LAYOUT = Layout("plain", gettext_lazy("plain columns"), COLUMNS, read, reports_other_columns=True)
# Many things in an export have a name and a description, so "name" is a title only if nothing else is.
NAMED = replace(
    LAYOUT,
    key="named",
    name=gettext_lazy("named articles"),
    columns=(replace(TITLE, aliases="name"), *COLUMNS[1:]),
    last_resort=True,
)
