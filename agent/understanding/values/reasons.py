from agent.understanding.answers import yes_or_no
from agent.understanding.patterns import PUNCTUATION, clauses, fold, pattern
from agent.understanding.values.emails import without_emails

MAX_REASON = 1000

_BECAUSE = pattern(
    r"\b(?:because(?: of)?|becuase|cause|cuz|coz|bc|due to|reason(?: is|:))[ :]|因为|由于|(?:原因|理由)[是:]"
)
_NOT = r"(?:n'?t|\bnot|\bnever|\bno longer)"
_COMPLAINT = pattern(
    r"\b(?:broken?|borken|brokn|damaged?|defective|faulty|cracked|chipped|scratched|dented|torn|ripped"
    r"|stained|leak(?:s|ing|ed|y)"
    r"|shattered|smashed|crushed|bent|dead|expired|mou?ldy|fake|counterfeit|smells?|flickers?|uncomfortable"
    r"|flimsy|useless)\b",
    r"\btoo (?!please|thanks?|from|for|in|and|as|if|on|the|i\b)[a-z]{3,}\b",
    r"\bwrong (?:size|colou?r|item|product|model|thing|one)|\b(?:size|colou?r) (?:is|was) (?:wrong|off)\b",
    rf"{_NOT} (?:even |really )?(?:work(?:s|ing)?|fit(?:s|ting)?|turn(?:ing)? on|charg(?:e|ing)|match|suit"
    rf"|as (?:described|pictured|expected|advertised))\b",
    rf"{_NOT} (?:really )?(?:like (?:it|them|the|this|how)|(?:need|want) (?:it|them|this|these|that)"
    rf"|what i (?:ordered|expected|wanted)|happy with)\b",
    r"\bno longer (?:need|want|requir)|n'?t (?:need|want) .{0,30}any ?more|\bnot needed",
    r"\bchanged? (?:of |my )mind",
    r"\bby (?:mistake|accident)|\baccidentally|\b(?:ordered|bought) (?:it )?twice|\bduplicate order",
    r"\b(?:poor|bad|low|terrible|awful) quality|\bquality is|\bstopped (?:working|charging)|\bfell apart",
    r"\ballergic|\b(?:ordered|asked for) [^,.]{1,40} (?:but|and) (?:i |you |they )?(?:got|received|sent)\b",
    r"\b(?:arrived|came|delivered) late|\b(?:parts?|pieces?) (?:is |are |was |were )?missing",
    r"\bmissing (?:an? )?(?:part|piece)",
    r"\bfound (?:it |one |a )?(?:cheaper|better)|\bcheaper elsewhere",
    r"坏|碎了|摔碎|破了|破损|裂|瑕疵|划痕|漏水|掉色|褪色|起球|变形|过期|异味|假货|色差|故障",
    r"质量(?:有问题|问题|太差|差|不好|不行)",
    r"(?:太|有点|偏)[大小长短紧松重贵慢薄厚]|[大小]了一?[点号码]|不合[适身脚]|不喜欢|不想要|不需要了",
    r"用不[了上着]|不能用|不好用|不好看|不满意|开不了机|不亮",
    r"[买拍发下选寄]错|[买拍](?:多|重)了|重复下单|(?:描述|图片)不(?:符|一样)|少了|缺[件货少]",
    r"(?:尺码|尺寸|颜色)不对|改主意",
)
# "What if it arrives broken?" gives no reason.
_SUPPOSED = pattern(
    r"\b(?:if|in case|whether)\b|如果|要是|假如|万一|\b(?:not|n't) (?:broken|damaged|faulty)|没有?坏"
)
_OTHER_VALUES = pattern(r".{0,200}(?:\d{3}|   |refund|return).{0,40}? (?:and|but|as|since) ")
_REQUEST = pattern(
    r" (?:so|and) (?:i|can|could|please)\b|\b(?:i want|i'd like|i need|can i|please) (?:a |to |my |get )?"
    r"(?:refund|return|money)",
    r"我?[想要]退|请退|帮我退",
)


def spot_reason(text: str) -> str | None:
    """The part of a message that says what is wrong."""
    folded = without_emails(fold(text))
    because = _BECAUSE.search(folded)
    if not because and not _COMPLAINT.search(folded):
        return None
    for start, end in clauses(folded):
        if because and start <= because.start() < end:
            start = because.end()
        elif because or not _COMPLAINT.search(folded, start, end) or _SUPPOSED.search(folded, start, end):
            continue
        elif (first := _COMPLAINT.search(folded, start, end)) and (
            aside := _OTHER_VALUES.match(folded, start, first.start())
        ):
            start = aside.end()
        request = _REQUEST.search(folded, start, end)
        if request and _COMPLAINT.search(folded, start, request.start()):
            end = request.start()
        return text[start:end].strip(PUNCTUATION)[:MAX_REASON] or None
    return None


def read_reason(text: str) -> str | None:
    """Any real answer to "why?". A bare yes or no is none."""
    if not any(map(str.isalpha, without_emails(fold(text)))):
        return None
    if yes_or_no(text) in ("yes", "no") and not spot_reason(text) and "不要了" not in text:
        return None
    return text.strip()[:MAX_REASON]
