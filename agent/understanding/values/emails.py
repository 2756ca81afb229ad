from agent.understanding.patterns import fold, pattern

_EMAIL = pattern(
    r"(?<![\w%+])\w(?:[\w%+'-]|\.(?!\.)){0,63}@(?:[a-z0-9][a-z0-9-]{0,62}\.){1,6}"
    r"(?:xn--[a-z0-9]{2,20}|[a-z]{2,24})"
)
_AT = pattern(r" ?(?:@|\(at\)|\[at\]) ?")
_DOT = pattern(r" dot |(?<=[a-z0-9])[。,](?=(?:com|cn|net|org)\b)")


def spot_email(text: str) -> str | None:
    """The last one, since a correction follows the mistake, unless it is the one denied: "a, not b"."""
    folded = fold(text)
    if "@" not in folded:
        return None
    meant = [
        found[0]
        for found in _EMAIL.finditer(folded)
        if not folded.endswith(("not ", "不是"), 0, found.start())
    ]
    return meant[-1] if meant else None


def read_email(text: str) -> str | None:
    """Also "ann @ example.com" and "ann at example dot com"."""
    if email := spot_email(text):
        return email
    spelt = _AT.sub("@", _DOT.sub(".", fold(text)))
    return spot_email(spelt.replace(" at ", "@") if len(spelt.split()) == 3 else spelt)


def without_emails(folded: str) -> str:
    return _EMAIL.sub(lambda found: " " * len(found[0]), folded) if "@" in folded else folded
