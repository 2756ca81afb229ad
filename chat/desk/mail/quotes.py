"""What the customer has just written, without quotes, greeting or signature."""

import re

from mailparser_reply import EmailReplyParser

READ = 20_000  # characters, since the parser's patterns are slow on more
SHORTEST_ECHO = 25  # letters, in which a paragraph of ours is known again

_QUOTE = re.compile(r"^ *>.*\n?", re.MULTILINE)
# "On Monday, Example Shop <help@example.com> wrote:", which may be folded, in any language.
_ATTRIBUTION = re.compile(r"^(?:On .*\n)?(?=.*(?:@|wrote|写道|\d:\d\d)).*[:：] *\n+(?= *>)", re.MULTILINE)
_EARLIER_MAIL = re.compile(
    r"^ *(?:-{2,} ?(?:Original|Forwarded|原始邮件|回复的原邮件|转发)|Begin forwarded message|_{10}"
    r"|(?:发件人|寄件者) ?[:：]|From: .*\n+(?:Sent|Date|To|Subject):"
    r"|在 ?.{6,120}写道[:：])",
    re.MULTILINE | re.IGNORECASE,
)
_SIGNATURE = re.compile(r"^(?:-- ?$|Sent from |Get Outlook for |发自我的|从我的.*发送)", re.MULTILINE)
GREETING = re.compile(
    r"\A(?:(?:hi|hello|hey|dear|good (?:morning|afternoon|evening))(?: [^\W\d]+\.?){0,3}"
    r"|(?:尊敬的)?(?:客服)?[你您]好) ?[,，!！.:：]? *\n",
    re.IGNORECASE,
)
_FAREWELL = re.compile(
    r"\n(?:(?:many )?thanks?(?: you| again| in advance)?|(?:(?:kind|best|warm) )?(?:regards|wishes)|best"
    r"|cheers|(?:yours )?(?:sincerely|faithfully)|谢谢|此致|祝好)(?:[,，!！.。]? *(?=\n|\Z)|, [^\W\d]+ *\Z)"
    r"(?P<name>(?:\n+(?!ps|p\.s)[^\n?？]{1,60}){0,6})\s*\Z",
    re.IGNORECASE,
)

_NAME = re.compile(r"((?:[A-Z][\w'’.-]* ?){1,4}|[\u3400-\u9fff]{2,4})(?: ?[|,–—-] .*)?")
_REACHABLE = re.compile(r"(?:\d[ ().-]{0,2}){9}|www\.|https?://")
_NO_SIGNATURE = re.compile(r"(?m)[?？]|(?i:^p\.?s|order|订单|#\d|\b(?:no|not|wait|don't)\b|不|别)")
_ABOUT_AN_ADDRESS = re.compile(r"(?i)address|地址|寄到|\b(?:send|ship|deliver|post)\b.* to\b|[:：]\s*\Z")
SIGNATURE_LINES = 8


def own_words(text: str, ours: list[str], sender: str = "") -> str:
    """`ours` is what we have sent them. It is cut out even if nothing marks it as a quote."""
    text = "\n".join(line.rstrip() for line in text[:READ].split("\n"))
    text = _before(_EARLIER_MAIL, _QUOTE.sub("", _ATTRIBUTION.sub("", text)))
    replies = (
        EmailReplyParser(languages=["en", "de", "fr", "es", "zh"]).read(f"\N{SECTION SIGN}\n\n{text}").replies
    )
    text = _before(
        _SIGNATURE, _without_echo(replies[0].content.removeprefix("\N{SECTION SIGN}"), ours)
    ).strip()
    words = GREETING.sub("", text).strip()
    if (farewell := _FAREWELL.search(words)) and not re.search(r"(?i)order|订单|#\d", farewell["name"]):
        words = words[: farewell.start()]
    return re.sub(r"\n{3,}", "\n\n", _unsigned(words, sender)).strip() or text


def _unsigned(words: str, sender: str) -> str:
    """With no farewell, a signature begins at the sender's name, or at any name above a phone or a site."""
    lines = list(re.finditer(r"\S.*", words))[1:]
    for line in lines[-SIGNATURE_LINES:]:
        above, block, name = words[: line.start()], words[line.start() :], _NAME.fullmatch(line[0])
        if not name or _NO_SIGNATURE.search(block) or _ABOUT_AN_ADDRESS.search(above):
            continue
        is_theirs = name[1].split()[0].casefold() in re.findall(r"[^\W\d_]+", sender.casefold())
        if is_theirs or (" " in name[1].strip() and _REACHABLE.search(block)):
            return above
    return words


def _before(pattern: re.Pattern[str], text: str) -> str:
    return pattern.split(text, maxsplit=1)[0]


def _without_echo(text: str, ours: list[str]) -> str:
    """All from the first of our paragraphs on, however its lines were broken."""
    places = [at for at, character in enumerate(text) if character.isalnum()]
    letters = "".join(text[at] for at in places)
    beginnings = ("".join(filter(str.isalnum, paragraph))[: 2 * SHORTEST_ECHO] for paragraph in ours)
    found = [letters.find(each) for each in beginnings if len(each.encode()) >= SHORTEST_ECHO]
    first = min((at for at in found if at >= 0), default=None)
    return text if first is None else re.sub(r"(?m)^(?:Hello,|您好，)\s*\Z", "", text[: places[first]])
