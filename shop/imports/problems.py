from dataclasses import dataclass

from django.utils.translation import gettext as _


@dataclass(frozen=True)
class Problem:
    message: str
    line: int | None = None
    column: str = ""
    option: str = ""  # the field of `Options` that would settle it

    def __str__(self) -> str:
        if self.line and self.column:
            return _("Line %(line)s, column %(column)s: %(message)s") % vars(self)
        return _("Line %(line)s: %(message)s") % vars(self) if self.line else self.message


class Rejected(Exception):
    """The file cannot be imported as it is, and nothing of it was."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


class BadRow(Exception):
    """Reading goes on, so that one attempt names several."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem


class BadValue(Exception):
    """Raised by code that knows the value but not its place. The message goes on from the quoted value."""

    def __init__(self, message: str, option: str = "") -> None:
        super().__init__(message)
        self.option = option


def quoted(value: object) -> str:
    text = " ".join(str(value).split())
    shown = "".join(character for character in text[:60] if character.isprintable())
    return f'"{shown}..."' if len(text) > 60 else f'"{shown}"'
