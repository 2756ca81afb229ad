from agent.understanding.phrasing import HAN, PUNCTUATION, fold, is_question, pattern
from agent.understanding.values.emails import without_emails

MAX_ADDRESS = 300
MAX_SEARCHED = 1500

_STREET = (
    r"(?:street|st|road|rd|avenue|ave|lane|ln|drive|dr|boulevard|blvd|way|court|ct|place|pl|square|sq|terrace"
    r"|close|crescent|parkway|pkwy|highway|hwy|circle|gardens|grove|row|mews|trail|plaza|broadway)\b"
)
_NAME = (
    r"(?!(?:to|is|on|the|my|and|for|in|at|it|a|hard|ssd|[gt]b|order|this|that|either|any|no|from|was|has"
    r"|please)\b)[\w'.]{1,20}"
)
_BEGINS = pattern(
    r"(?:\b(?:flat|apt|apartment|unit|suite|room)\.? ?#?\w{1,5},? )?"
    rf"(?<![\w#])(?<!order )\d{{1,5}}[a-z]?,? (?:(?:{_NAME} ){{1,4}}{_STREET}|broadway\b"
    rf"|(?:rue|via|calle|avenida) )",
    r"\bp\.? ?o\.? box \d|\b[a-zäöü]{2,25}(?:straße|strasse|weg|platz|straat|gatan) \d",
    rf"(?:(?![到成为是至址在往寄改的])[{HAN}]"
    rf"|成(?=都)){{2,8}}[省市区县][{HAN}\d ]{{1,30}}?[路街道巷弄村镇园苑厦区][{HAN} ]{{0,12}}"
    r"[\d一二三四五六七八九十]{1,5} ?[号栋幢室楼座弄段]",
)
_INTRODUCED = pattern(
    r"\b(?:address(?: (?:of|for|on) [^,.]{1,30}?)?(?: to| is| should be|:)"
    r"|(?:send|ship|deliver) (?:it |them |this )?to"
    r"|moved to):? ",
    r"(?:地址(?:是|为|:)|(?:改|换|寄|送|发|搬)(?:成|到|为|至|往)):? ?",
)
_ENDS = pattern(
    r"[!?。]|(?<!\bst)(?<!\brd)(?<!\bave)(?<!\bdr)(?<!\bapt)(?<!\bno)(?<!\bblvd)(?<!\b[a-z])\. ",
    r"\b(?:please|pls|thanks|thank you|instead|because|(?:for |on |my |the )?order|(?:and )?(?:my )?e-?mail"
    r"|and (?:i|also))\b",
    r"谢谢|订单|邮箱|因为|可以吗|好吗|吧|麻烦",
)
_LEAD_IN = pattern(
    r"(?:(?:sorry|no|actually|ok|sure|yes|please)[, ]{1,2}){0,3}"
    r"(?:it'?s |it is |to |make (?:it|that) |i meant |use )?",
)
_PLACE = pattern(rf"\b{_STREET}", r"\b[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}\b")
_CHINESE_PLACE = pattern("[省市区县镇乡村路街道巷弄号栋幢室楼园苑厦]")
_NOT_A_PLACE = pattern(
    r"\b(?:i|my|you|order|refund|cancel|want|don'?t|wrong|days?)\b|订单|退款|取消|我想|我要"
)


def address_span(text: str) -> tuple[int, int] | None:
    folded = without_emails(fold(text[:MAX_SEARCHED]))
    for introduction in list(_INTRODUCED.finditer(folded))[-3:][::-1]:
        start, end = introduction.end(), _end(folded, introduction.end())
        if _could_be_address(folded[start:end]):
            return start, end
    found = _BEGINS.search(folded)
    return (found.start(), _end(folded, found.start())) if found else None


def spot_address(text: str) -> str | None:
    span = address_span(text)
    return _one_line(text[slice(*span)]) if span else None


def read_address(text: str) -> str | None:
    """Also one in a form that we do not know, with whatever stands before the street, such as a name."""
    folded = fold(text).strip()
    lead_in = _LEAD_IN.match(folded)
    start = lead_in.end() if lead_in else 0
    whole = _end(folded, start) >= len(folded.rstrip(PUNCTUATION)) and "@" not in folded
    if (
        whole
        and not _INTRODUCED.search(folded)
        and not is_question(text)
        and _could_be_address(folded[start:])
    ):
        return _one_line(text.strip()[start:])
    return spot_address(text)


def _end(folded: str, start: int) -> int:
    limit = min(len(folded), start + MAX_ADDRESS)
    stop = _ENDS.search(folded, start, limit)
    gap = folded.find("      ", start, limit)  # where an email stood
    return min(stop.start() if stop else limit, gap if gap > 0 else limit)


def _could_be_address(folded: str) -> bool:
    if len(folded) > MAX_ADDRESS or _NOT_A_PLACE.search(folded):
        return False
    numbered = any(map(str.isdigit, folded))
    if len(set(_CHINESE_PLACE.findall(folded))) >= (2 if numbered else 3):
        return True
    words = [word for word in folded.replace(",", " ").split() if word.isalpha()]
    return numbered and len(words) >= 2 and bool(_PLACE.search(folded) or "," in folded or len(words) > 2)


def _one_line(text: str) -> str:
    lines = (" ".join(line.split()).strip(",，") for line in text.strip(PUNCTUATION).splitlines())
    return ", ".join(filter(None, lines))
