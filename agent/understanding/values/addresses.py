"""A postal address among other words, which are left out."""

from agent.understanding.patterns import HAN, PUNCTUATION, fold, pattern
from agent.understanding.values.emails import without_emails

MAX_ADDRESS = 300
MAX_SEARCHED = 1500

POSTCODE = r"\b(?:\d{5}-\d{4}|\d{5,6}|[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}|[a-z]\d[a-z] ?\d[a-z]\d)\b"
UNIT = r"\b(?:flat|apt|apartment|unit|suite|ste|room|floor)\b"
STREET = (
    r"(?:street|st|road|rd|avenue|ave|lane|ln|drive|dr|boulevard|blvd|way|court|ct|place|pl|square|sq|terrace"
    r"|close|crescent|parkway|pkwy|highway|hwy|circle|gardens|grove|row|mews|trail|plaza|broadway)\b"
)
_NAME = (
    r"(?!(?:to|is|on|the|my|and|for|in|at|it|a|hard|ssd|[gt]b|order|this|that|either|any|no|from|was|has"
    r"|please)\b)[\w'.]{1,20}"
)
_BEGINS = pattern(
    r"(?:\b(?:flat|apt|apartment|unit|suite|room)\.? ?#?\w{1,5},? )?"
    rf"(?<![\w#])(?<!order )\d{{1,5}}[a-z]?,? (?:(?:{_NAME} ){{1,4}}{STREET}|broadway\b"
    rf"|(?:rue|via|calle|avenida) )",
    r"\bp\.? ?o\.? box \d|\b[a-zäöü]{2,25}(?:straße|strasse|weg|platz|straat|gatan) \d",
    rf"(?:(?![到成为是至址在往寄改的])[{HAN}]"
    rf"|成(?=都)){{2,8}}[省市区县][{HAN}\d ]{{1,30}}?[路街道巷弄村镇园苑厦区][{HAN} ]{{0,12}}"
    r"[\d一二三四五六七八九十]{1,5} ?[号栋幢室楼座弄段]",
)
_INTRODUCED = pattern(
    r"\b(?:address(?: (?:of|for|on) [^,.]{1,30}?)?(?: to| is| should be|:)"
    r"|(?:send|ship|deliver|change|update)(?:ed|ped)? (?:it |them |this |that )?to|go to|mov(?:ed|ing) to"
    r"|(?:live|now) at|use):? ",
    r"(?:地址(?:是|为|:)|(?:改|换|寄|送|发|搬)(?:成|到|为|至|往)了?|应该是|住在):? ?",
)
_LEAD_IN = pattern(
    r"(?:(?:sorry|no|actually|ok|okay|sure|yes|please|hi|oh|great|right|好的|嗯|不对|那)[,.! ]{1,2}){0,3}"
    r"(?:it'?s |it is |to |make (?:it|that) |i meant |use |就?是|就)?",
)
# Words that are in sentences and not in addresses. "IN", "ME" and "OK" are states, so they are not here.
_CHATTER = pattern(
    r"\b(?:i(?!-\d)|my|you|your|we|it|its|is|are|was|that|this|please|pls|thanks|thank|thx|cheers|sorry"
    r"|inste?a?d"
    r"|because|since|if|not|but|also|so|can|could|same|just|should|orders?|e-?mail|address|refund|cancel|want"
    r"|wrong|asap|days?|weeks?|minutes?|items?|tomorrow|today|hope|let|give|call|wait)\b",
    r"谢|订单|邮箱|因为|可以|好吗|行吗|麻烦|退款|取消|我|你|帮|其他|不变|一样|就[行好]|尽快|辛苦|改|门牌|不是",
)
_LEADS_TO_CHATTER = pattern(r"(?:[ ,]+(?:and|for|on|with|the|as|in|to|from))*[ ,(]*$")
_PARTICLES = pattern(
    r"[吧啊呀哦哈呢啦了嘛吗]+(?=[,.;!?。~ ]|$)|[!?。]| {6}"
)  # the gap is where an email stood
_FULL_STOP = pattern(r"(?<=[a-z\d]{5})\. (?![^.]{0,40}\d|[a-z]+(?: [a-z]+)?\W*$)")
_PLACE = pattern(
    rf"\b{STREET}", POSTCODE, r"^[^\d,]{4,} \d{1,4}[a-z]?, ?\D{3}|^\d{1,5}[a-z]? [^\d,]{4,}, ?\D{3}"
)
_ONLY_A_PART = pattern(
    rf"\W*(?:the |new )*(?:{UNIT}|zip|post ?code|postal|(?:house|street) (?:number|no))[^,]*$"
)
_CHINESE_PLACE = pattern("[省市区县镇乡村路街道巷弄号栋幢室楼园苑厦]")
_AS_ANOTHER_ORDERS = pattern(
    r"\b(?:same (?:[a-z]+ ){0,2}as|(?:to|use|match|copy)(?: the| that| my)? (?:[a-z]+ )?"
    r"(?:one|address) (?:on|of|from|in|for)"
    r"|to match)\b[^,.;]{0,30}?(?:order|#|\d)[^,.;]*?(?= and |[,.;]|$)",
    r"(?:[跟和与同]|用|[改换]成)(?:订单)?[^,。]{0,16}?(?:一样|相同|一致|的(?:收货)?地址)",
)


def address_span(text: str) -> tuple[int, int] | None:
    """Also of "the same as on order 1043", whose number is not that of the order to change."""
    folded = without_emails(fold(text[:MAX_SEARCHED]))
    if span := _span(folded):
        return span
    other = _AS_ANOTHER_ORDERS.search(folded)
    return (
        other.span()
        if other and ("address" in folded or "地址" in folded or folded.startswith(("same", "the same")))
        else None
    )


def spot_address(text: str) -> str | None:
    span = address_span(text)
    return _one_line(text[slice(*span)]) if span else None


def read_address(text: str) -> str | None:
    """Also one in a form that we do not know, with whatever stands before the street, such as a name."""
    text = text.strip()[:MAX_SEARCHED]
    folded = without_emails(fold(text))
    lead_in = _LEAD_IN.match(folded)
    start = lead_in.end() if lead_in else 0
    end = _end(folded, start)
    is_plain = not _INTRODUCED.search(folded, 0, end) and _could_be_address(folded[start:end])
    span = (start, end) if is_plain else _span(folded)
    return _one_line(text[slice(*span)]) if span else None


def _span(folded: str) -> tuple[int, int] | None:
    for introduction in list(_INTRODUCED.finditer(folded))[-3:][::-1]:
        start, end = introduction.end(), _end(folded, introduction.end())
        if _could_be_address(folded[start:end]):
            return start, end
    found = _BEGINS.search(folded)
    return (found.start(), max(found.end(), _end(folded, found.start()))) if found else None


def _end(folded: str, start: int) -> int:
    limit = min(len(folded), start + MAX_ADDRESS + 1)
    end = min(
        [found.start() for stop in (_PARTICLES, _FULL_STOP) if (found := stop.search(folded, start, limit))]
        or [limit]
    )
    if chatter := _CHATTER.search(folded, start, end):
        # "Leeds. Much obliged to you": the sentence that it is in goes too, unless it holds the address.
        stop = max(folded.rfind(mark, start, chatter.start()) for mark in (". ", "; ", " - "))
        is_own_sentence = stop > 0 and not any(map(str.isdigit, folded[stop : chatter.start()]))
        is_own_sentence &= "," not in folded[stop : chatter.start()] and "," in folded[start:stop]
        lead = _LEADS_TO_CHATTER.search(folded, start, stop if is_own_sentence else chatter.start())
        end = lead.start() if lead else chatter.start()
    return end


def _could_be_address(folded: str) -> bool:
    if len(folded) > MAX_ADDRESS:
        return False
    numbered = any(map(str.isdigit, folded))
    if len(set(_CHINESE_PLACE.findall(folded))) >= (2 if numbered else 3):
        return bool(set("省市区县镇乡村路街道") & set(folded))
    words = [word for word in folded.replace(",", " ").replace(".", " ").split() if word.isalpha()]
    return numbered and len(words) >= 2 and not _ONLY_A_PART.match(folded) and bool(_PLACE.search(folded))


def _one_line(text: str) -> str:
    lines = (" ".join(line.split()).strip(",，") for line in text.strip(PUNCTUATION + '"“”').splitlines())
    return ", ".join(filter(None, lines)).replace(" now,", ",").removesuffix(" now")
