"""A folder of Markdown or HTML files, as articles."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

MARKDOWN = {".md", ".markdown", ".txt"}
HTML = {".html", ".htm"}
MAX_FILE = 5_000_000  # bytes

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_DECLARED = re.compile(rb"<meta[^>]{0,200}charset=[\"']?([\w-]{1,20})", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t]*\n(\s*[\w-]+\s*[:=].*?)\n\1[ \t]*(?:\n|\Z)", re.DOTALL)
_FRONT_TITLE = re.compile(r"^title[ \t]*[:=][ \t]*(.+)", re.MULTILINE)
_FIRST_HEADING = re.compile(r"\s*(?:# +(.+)|(.+)\n=+[ \t]*)(?:\n|\Z)")
_FURNITURE = "script, style, template, noscript, nav, aside, footer, form, iframe, svg, [hidden]"


def read_folder(path: str | Path) -> Iterator[dict[str, str]]:
    """Subfolders too. Hidden files, and files of other kinds such as images, are passed over."""
    folder = Path(path)
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder.")
    files = [file for file in sorted(folder.rglob("*")) if _is_article(file.relative_to(folder))]
    if not (files := [file for file in files if not file.is_dir()]):
        raise ValueError(f"{folder} holds no Markdown or HTML file.")
    read_from: dict[str, Path] = {}
    for file in files:
        name = file.relative_to(folder)
        try:
            article = _read(file)
        except (OSError, ValueError) as error:
            raise ValueError(f"{name}: {getattr(error, 'strerror', None) or error}") from None
        if (earlier := read_from.setdefault(article["title"], name)) != name:
            raise ValueError(f'{earlier} and {name} have the same title, "{article["title"]}".')
        yield article


def _is_article(name: Path) -> bool:
    hidden = any(part.startswith((".", "__MACOSX")) for part in name.parts)
    return name.suffix.lower() in MARKDOWN | HTML and not hidden


def _read(file: Path) -> dict[str, str]:
    if file.stat().st_size > MAX_FILE:
        raise ValueError(f"the file is larger than {MAX_FILE // 1_000_000} MB.")
    text = re.sub(r"\r\n?", "\n", _decode(file.read_bytes()))
    if "\0" in text:
        raise ValueError("this is not a text file.")
    title, body = _from_html(text) if file.suffix.lower() in HTML else _from_markdown(text)
    if not body.strip():
        raise ValueError("the article has no text.")
    return {"title": " ".join((title or re.sub("[-_]", " ", file.stem)).split()), "body": body.strip()}


def _decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    marked = [encoding for mark, encoding in _MARKS.items() if data.startswith(mark)]
    declared = [name.decode().lower() for name in _DECLARED.findall(data[:2000])]
    # As in browsers, these names stand for the larger encodings that grew out of them.
    larger = {"gb2312": "gb18030", "gbk": "gb18030", "iso-8859-1": "cp1252"}
    # Hardly any other text is valid UTF-8 or GB2312 by chance.
    for encoding in [*marked, "utf-8-sig", *(larger.get(name, name) for name in declared), "gb2312"]:
        with suppress(UnicodeError, LookupError):
            return data.decode(encoding)
    # Among all encodings, a short text is often taken for a rare one.
    if (
        guess := from_bytes(data, cp_isolation=["gb18030", "big5", "cp1252"]).best()
        or from_bytes(data).best()
    ):
        return str(guess)
    raise ValueError("its encoding is not known. Save it as UTF-8.")


def _from_markdown(text: str) -> tuple[str, str]:
    title = ""
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        title = named[1].strip().strip("\"'") if (named := _FRONT_TITLE.search(front[2])) else ""
    if heading := _FIRST_HEADING.match(text):
        written = (heading[1] or heading[2]).strip().removesuffix(" #")
        if title in ("", written):
            return written, text[heading.end() :]
    return title, text


def _from_html(text: str) -> tuple[str, str]:
    from bs4 import BeautifulSoup
    from markdownify import MarkdownConverter

    page = BeautifulSoup(text, "html.parser")
    title = page.title.get_text() if page.title else ""
    for element in page.select(f"title, body > header:not(:has(h1)), {_FURNITURE}"):
        element.extract()
    articles = page.select("article")
    content = page.select_one("main") or (articles[0] if len(articles) == 1 else page)
    if heading := content.select_one("h1") or page.select_one("h1"):
        title = heading.extract().get_text().strip() or title
    try:
        return title.strip(), MarkdownConverter(heading_style="ATX", bullets="-").convert_soup(content)
    except RecursionError:
        raise ValueError("its HTML is nested too deeply.") from None
