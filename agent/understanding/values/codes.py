from agent.understanding.patterns import fold, pattern
from agent.understanding.values.emails import without_emails

_CODE = pattern(r"(?<![\w#-])(?:\d{3}[ -]?\d{3}|\d(?: \d){5})(?![\w-])")


def read_code(text: str) -> str | None:
    """The six digits of a one-time code."""
    codes = _CODE.findall(without_emails(fold(text)))
    return "".join(filter(str.isdigit, codes[0])) if len(codes) == 1 else None
