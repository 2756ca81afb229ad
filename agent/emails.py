"""When two email addresses are one person's."""

import re

# The kelvin, ohm and angstrom signs: their lower case is a letter of somebody else's address.
_ALL_BUT_SIGNS = re.compile("[^\u212a\u2126\u212b]+")


def canonical_email(email: str) -> str:
    """The spelling to store and look up. Never `casefold`, which makes strauß@ into strauss@."""
    return _ALL_BUT_SIGNS.sub(lambda letters: letters[0].lower(), email.strip())


def same_email(one: str, other: str) -> bool:
    """An empty address is nobody's."""
    return canonical_email(one) == canonical_email(other) != ""
