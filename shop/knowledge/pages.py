"""One Markdown or HTML file, as an article."""

import io
import re
from pathlib import PurePosixPath
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from shop.encoding import encoding_of
from shop.knowledge.markup import as_markdown, as_title, title_and_text, without_directives

MARKDOWN = {".md", ".markdown", ".mdx", ".txt"}
HTML = {".html", ".htm"}

_FRONT_MATTER = re.compile(
    r"\s*(?:(?:---|\+\+\+)[ \t]*\n((?:\s*#.*\n)*\s*[\w-]+\s*[:=](?s:.*?)\n|)(?:---|\+\+\+)"
    r"|\{\n(\s*\"(?s:.*?)\n)\})[ \t]*(?:\n|\Z)"
)
# Line by line, since people write titles that are not valid YAML.
_SETTING = re.compile(r"^(?:(\w+)| *\"(\w+)\")[ \t]*[:=][ \t]*(?:[>|]-?\n +)?(.*)", re.MULTILINE)
_VALUE = re.compile(r"\"(.*)\"|'(.*)'|(.*?)(?: +#.*|,)?$")
_FIRST_HEADING = re.compile(r"\s*(?:# +(.+)|(.+)\n=+[ \t]*)(?:\n|\Z)")
_HEADING = re.compile(r"^#{1,6} .*", re.MULTILINE)
_DATE_IN_NAME = re.compile(r"^\d{4}-\d\d-\d\d-")


class Page(NamedTuple):
    title: str
    body: str  # empty if it has only headings
    is_public: bool


def read_page(name: PurePosixPath, data: bytes) -> Page:
    """Or a ValueError that says what is wrong with it."""
    text = re.sub(r"\r\n?", "\n", _decoded(data))
    settings: dict[str, str] = {}
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        found = _SETTING.findall(front[1] or front[2] or "")
        settings = {(key or quoted).lower(): _value(value) for key, quoted, value in found}
    if not _is_public(settings):
        return Page("", "", is_public=False)
    title = settings.get("title", "")
    if name.suffix.lower() in HTML:
        heading, body = title_and_text(without_directives(text) if front else text)
    else:
        heading, body = _below_heading(as_markdown(without_directives(text)), title)
    stem = name.parent.name if name.stem.lower() in ("index", "_index", "readme") else ""
    title = title or heading or re.sub("[-_]", " ", _DATE_IN_NAME.sub("", stem or name.stem))
    return Page(as_title(title), body.strip() if _HEADING.sub("", body).strip() else "", is_public=True)


def _decoded(data: bytes) -> str:
    try:
        text = data.decode(encoding_of(io.BytesIO(data)))
    except (LookupError, UnicodeError):
        text = "\0"
    if "\0" in text:
        raise ValueError(_("this is not a text file."))
    return text.removeprefix("\ufeff")


def _value(written: str) -> str:
    found = _VALUE.match(written.strip())
    return next(filter(None, found.groups()), "").replace('\\"', '"') if found else ""


def _is_public(settings: dict[str, str]) -> bool:
    said = {name: value.lower() for name, value in settings.items()}
    today = timezone.localdate().isoformat()
    days = {name: value[:10] for name, value in said.items() if re.match(r"\d{4}-\d\d-\d\d", value)}
    return not (
        any(
            said.get(name) in ("true", "yes")
            for name in ("draft", "unlisted", "hidden", "private", "headless")
        )
        or any(said.get(name) in ("false", "no") for name in ("published", "publish", "public"))
        or said.get("status") in ("draft", "private", "hidden", "archived")
        or days.get("publishdate", days.get("date", today)) > today
        or days.get("expirydate", today) < today
    )


def _below_heading(text: str, title: str) -> tuple[str, str]:
    if heading := _FIRST_HEADING.match(text):
        written = (heading[1] or heading[2]).strip().removesuffix(" #")
        if title in ("", written):
            return written, text[heading.end() :]
    return "", text
