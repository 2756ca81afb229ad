import re

_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")


def clean(text: str) -> str:
    """Drop control characters and lone surrogates, which PostgreSQL would refuse on every retry."""
    return _UNSTORABLE.sub("", text)
