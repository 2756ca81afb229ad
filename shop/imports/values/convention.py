from collections.abc import Callable, Iterable

from django.utils.translation import gettext as _

from shop.imports.problems import BadValue


class Convention:
    """How a file writes its dates, or its decimals: as an option says, or as its clear values show."""

    def __init__(self, option: str, given: str, clues: Callable[[], Iterable[str | None]]) -> None:
        self.option, self.given, self.clues = option, given, clues
        self.seen: set[str] = set()
        self.searched = self.relied_on = False

    def observe(self, way: str) -> None:
        """A value could only be read in this way."""
        if self.given and way != self.given:
            raise BadValue(_("does not fit the chosen format, %s.") % self.given, self.option)
        if self.relied_on and way not in self.seen:
            raise BadValue(_("is written in another format than the rest of the file."))
        self.seen.add(way)

    def settle(self, default: str | None = None) -> str | None:
        """The way to read a value that could be read in two. None if the file shows neither, or both."""
        if self.given:
            return self.given
        if not self.seen and not self.searched:
            self.searched = True
            if clue := next(filter(None, self.clues()), None):
                self.seen.add(clue)
        if len(self.seen) == 1:
            self.relied_on = True
            return next(iter(self.seen))
        return None if self.seen else default
