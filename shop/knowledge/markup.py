"""HTML and the dialects of site generators, as the plain Markdown in which articles are kept."""

import html
import re

from bs4 import BeautifulSoup, Tag
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt
from markdownify import MarkdownConverter

MAX_TAGS = 100_000

_FURNITURE = "script, style, template, noscript, nav, aside, footer, form, iframe, svg, [hidden]"
_TAGS = (
    "a|abbr|article|b|blockquote|body|br|center|code|dd|details|div|dl|dt|em|figcaption|figure|font|h[1-6]"
    "|head|hr|html|i|iframe|img|kbd|li|main|mark|ol|p|pre|s|script|section|small|span|strong|style|sub"
    "|summary|sup|table|tbody|td|tfoot|th|thead|tr|u|ul|video"
)
_HTML = re.compile(rf"</(?:{_TAGS})>|<(?:br|hr|img|p|li)(?:\s[^<>]*)?/?>|<!--", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"<([a-z][a-z ]*)>", re.IGNORECASE)  # such as <order number>
_CODE = re.compile(r"(```.*?```|`[^`\n]+`)", re.DOTALL)
_ENTITY = re.compile(r"&#?\w+;")
# What Hugo, Jekyll and Docusaurus act on, and never show.
_DIRECTIVES = re.compile(
    r"\{%-? *comment *-?%\}.*?(?:\{%-? *endcomment *-?%\}|\Z)|\{/\*.*?(?:\*/\}|\Z)"
    r"|\{\{[<%][^{}]*[>%]\}\}|\{%[^{}]*%\}|\{[:#][^{}\n]*\}|(?-i:</?[A-Z][a-z]\w*(?:\s[^<>]*)?/?>)"
    r"|^(?:import [^\n]*['\"];?|export const [^\n]*;)$|^:::+\w*",
    re.DOTALL | re.MULTILINE,
)
_GENERATED_LINK = re.compile(r"\[([^\[\]]*)\]\(\s*\{[{%][^()]*\)")
_TO_HTML = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")  # HTML is indented


def as_title(text: str) -> str:
    return " ".join(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text).split())


def as_markdown(text: str) -> str:
    """HTML, or Markdown with some HTML in it. Any other text stays exactly as it is."""
    if not _HTML.search(_CODE.sub("", text)):
        return text
    _check_tags(text)
    page = _TO_HTML.render(text)
    closed = set(re.findall(r"</(\w+)>", page.lower())) | {"br", "hr", "p", "li"}
    page = _PLACEHOLDER.sub(
        lambda tag: tag[0] if tag[1].split()[0].lower() in closed else html.escape(tag[0]), page
    )
    return _converted(_without(_FURNITURE.replace("aside, ", ""), BeautifulSoup(page, "html.parser")))


def without_directives(text: str) -> str:
    parts = _CODE.split(text)
    parts[::2] = (_DIRECTIVES.sub("", _GENERATED_LINK.sub(r"\1", part)) for part in parts[::2])
    return "".join(parts)


def title_and_text(whole_page: str) -> tuple[str, str]:
    """Of an HTML page, without its menus."""
    _check_tags(whole_page)
    page = BeautifulSoup(whole_page, "html.parser")
    title = page.title.get_text() if page.title else ""
    _without(f"title, body > header:not(:has(h1)), {_FURNITURE}", page)
    articles = page.select("article")
    content = page.select_one("main") or (articles[0] if len(articles) == 1 else page)
    if heading := content.select_one("h1") or page.select_one("h1"):
        title = heading.extract().get_text().strip() or title
    return title.strip(), _converted(content)


def _check_tags(text: str) -> None:
    if text.count("<") > MAX_TAGS:
        raise ValueError(_("its HTML has more than %s tags.") % MAX_TAGS)


def _without(selector: str, page: Tag) -> Tag:
    for element in page.select(selector):
        element.extract()
    return page


def _converted(content: Tag) -> str:
    converter = MarkdownConverter(heading_style="ATX", bullets="-", escape_underscores=False)
    try:
        return str(converter.convert_soup(content)).strip()
    except RecursionError:
        raise ValueError(_("its HTML is nested too deeply.")) from None
