import re
import unicodedata

from agent.emails import canonical_email
from agent.understanding.patterns import HAN, fold, pattern

# Chinese is written with no spaces, so within a sentence its characters are never part of an address.
_LETTER = rf"[^\W{HAN}]"
_EMAIL = re.compile(
    rf"(?<!{_LETTER})(?<![%+]){_LETTER}(?:{_LETTER}|[%+'&=$~^-]|\.(?!\.)){{0,63}}"
    rf"@(?:{_LETTER}(?:{_LETTER}|-){{0,62}}\.){{1,6}}(?:xn--[a-z0-9]{{2,20}}|[^\W\d_{HAN}]{{2,24}})"
)
_ALONE = re.compile(
    rf"(?:[{HAN}]*(?:是|为|邮箱):?)?([\w][^\s@<>,;:()\"]{{0,63}}@(?:[\w-]{{1,63}}\.){{1,6}}[\w-]{{2,24}})"
)
_AT = pattern(r" ?(?:@|\(at\)|\[at\]) ?")
_DOT = pattern(r" dot |(?<=[a-z0-9])[。,](?=(?:com|cn|net|org)\b)")


def spot_email(text: str) -> str | None:
    """The last one, since a correction follows the mistake, unless it is the one denied: "a, not b"."""
    folded = unicodedata.normalize("NFC", fold(text))
    if "@" not in folded:
        return None
    meant = [
        found[0]
        for found in _EMAIL.finditer(folded)
        if not folded.endswith(("not ", "不是"), 0, found.start())
    ]
    return canonical_email(meant[-1]) if meant else None


def read_email(text: str) -> str | None:
    """Also "ann @ example.com", "ann at example dot com", and any address that stands alone."""
    email, alone = spot_email(text), _ALONE.fullmatch(unicodedata.normalize("NFC", fold(text)).strip(" .。"))
    if alone and "..." not in alone[1] and not (email and re.search(f"[{HAN}]", alone[1])):
        return canonical_email(alone[1])
    if email:
        return email
    spelt = _AT.sub("@", _DOT.sub(".", fold(text)))
    return spot_email(spelt.replace(" at ", "@") if len(spelt.split()) == 3 else spelt)


def without_emails(folded: str) -> str:
    return _EMAIL.sub(lambda found: " " * len(found[0]), folded) if "@" in folded else folded
