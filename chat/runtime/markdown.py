"""An answer's Markdown as safe HTML."""

import nh3
from markdown_it import MarkdownIt

# No images: fetching one would tell its host what the customer is reading.
_markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table").disable("image")


def as_html(markdown: str) -> str:
    return nh3.clean(_markdown.render(markdown), url_schemes={"http", "https", "mailto", "tel"})
