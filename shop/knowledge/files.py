"""A folder of Markdown or HTML files, a zip of them, or a single one, as articles."""

import io
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import count
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple
from zipfile import ZipInfo

from django.utils.translation import gettext as _

from shop import archives
from shop.encoding import encoding_of
from shop.knowledge.models import MAX_BODY, MAX_TITLE
from shop.knowledge.pages import HTML, MARKDOWN, read_page

MAX_FILE = 5_000_000  # bytes
MAX_TOTAL = 200_000_000

NEVER_PUBLISHED = {"__macosx", "node_modules", "_drafts", "drafts", "_site", "_includes", "_layouts", "404"}
NEVER_PUBLISHED |= {"robots", "license", "requirements"}
# A site generator's settings, and the folders beside them that hold its pages. The rest is themes and output.
GENERATORS = {
    **dict.fromkeys(("hugo.toml", "hugo.yaml", "config.toml"), ("content",)),
    **dict.fromkeys(("docusaurus.config.js", "docusaurus.config.ts"), ("docs", "blog", "i18n", "src")),
    "mkdocs.yml": ("docs",),
}


class File(NamedTuple):
    name: PurePosixPath
    size: int
    open: Callable[[], IO[bytes]]


def read_folder(
    path: str | Path, note: Callable[[str], None] = lambda what: None, name: str = ""
) -> Iterator[dict[str, str]]:
    """Or a ValueError. `note` is told of each page that is left out, and `name` is that of a single file."""
    path = Path(path)
    with ExitStack() as stack:
        if path.is_dir():
            found = (file for file in path.rglob("*") if not file.is_dir())
            files = _pages_among([_on_disk(file, file.relative_to(path).as_posix()) for file in found])
        elif archives.is_archive(path):
            archive = stack.enter_context(archives.open_archive(path))
            entries = (entry for entry in archive.infolist() if not entry.is_dir())
            files = _pages_among([File(_name_of(e), e.file_size, partial(archive.open, e)) for e in entries])
        else:
            files = [_on_disk(path, name or path.name)]
        if not files:
            raise ValueError(_("%s holds no Markdown or HTML file.") % (name or path))
        if sum(file.size for file in files) > MAX_TOTAL:
            raise ValueError(_("The pages come to more than the limit of %s MB.") % (MAX_TOTAL // 10**6))
        yield from _articles(files, note)


def free_title(title: str, section: str, taken: Container[str]) -> str:
    """An article is known by its title, so a second "Overview" becomes "Overview (returns)"."""
    endings = (f" ({section[:60]})" if n == 1 else f" ({section[:60]} {n})" for n in count(1))
    return next(
        free for ending in endings if (free := title[: MAX_TITLE - len(ending)] + ending) not in taken
    )


def _on_disk(path: Path, name: str) -> File:
    return File(PurePosixPath(name), path.lstat().st_size, lambda: path.open("rb"))


def _name_of(entry: ZipInfo) -> PurePosixPath:
    name = entry.filename
    if not entry.flag_bits & 0x800:  # in the encoding of the computer that made it
        written = name.encode("cp437", "replace")
        name = written.decode(encoding_of(io.BytesIO(written)) or "cp437", "replace")
    return PurePosixPath(name.replace("\\", "/").lstrip("/"))


def _pages_among(files: Sequence[File]) -> list[File]:
    """Hidden files, and files of other kinds such as images, are passed over."""
    folders = {parent for file in files for parent in file.name.parents}
    sites = {
        file.name.parent: content
        for file in files
        if (content := GENERATORS.get(file.name.name)) and file.name.parent / content[0] in folders
    }

    def is_page(name: PurePosixPath) -> bool:
        parts = [part.lower() for part in (*name.parent.parts, name.stem)]
        return (
            name.suffix.lower() in MARKDOWN | HTML
            and not any(part.startswith(".") or part in NEVER_PUBLISHED for part in parts)
            and (name.stem == "_index" or not name.stem.startswith("_"))
            and all(name.relative_to(site).parts[0] in sites[site] for site in name.parents if site in sites)
        )

    return sorted((file for file in files if is_page(file.name)), key=lambda file: file.name)


def _articles(files: Sequence[File], note: Callable[[str], None]) -> Iterator[dict[str, str]]:
    bodies: dict[str, str] = {}
    for file in files:
        try:
            with file.open() as content:
                data = content.read(MAX_FILE + 1)
            if len(data) > MAX_FILE:
                raise ValueError(_("the file is larger than %s MB.") % (MAX_FILE // 10**6))
            title, body, is_public = read_page(file.name, data)
            for text, limit in (title, MAX_TITLE), (body, MAX_BODY):
                if len(text) > limit:
                    raise ValueError(_("the value has more than %s characters.") % limit)
        except archives.DAMAGE:
            raise ValueError(f"{file.name}: {_('The file is damaged.')}") from None
        except (OSError, ValueError) as error:
            raise ValueError(f"{file.name}: {getattr(error, 'strerror', None) or error}") from None
        if not is_public:
            note(_("Drafts and pages that are not public, which were left out"))
        elif not body:
            note(_("Pages with no text, which were left out"))
        elif bodies.get(title) != body:
            if title in bodies:
                note(_("Titles that were taken, and got their section's name as well"))
                title = free_title(title, file.name.parent.name or file.name.stem, bodies)
            bodies[title] = body
            yield {"title": title, "body": body}
