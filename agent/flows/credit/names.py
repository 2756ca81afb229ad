"""A person's name, told from a remark. Whatever is said while the name is asked for comes here."""

import re
from collections import Counter
from functools import cache
from itertools import pairwise

from agent.understanding import examples
from agent.understanding.patterns import HAN, PUNCTUATION, fold, is_question, pattern

MAX_NAME = 100
MAX_WORDS = 7

_OPENING = r"(?:(?:sorry|actually|hi|hello|hey|sure|ok(?:ay)?|yes|oh|你好|您好|好的)[ ,.!]*(?<![a-z]))*"
_DECLARED = r"\b(?:my (?:full )?name(?: is|'?s)|(?:full )?name ?(?::|is))|我叫|(?:我的?)?(?:名字|姓名)[是叫:]"
_INTRODUCTION = pattern(
    rf"{_OPENING}(?:(?P<declared>{_DECLARED})|(?:i am|i'?m|it'?s|it is|this is) |我是)? ?"
)
_DECLARATION = pattern(rf"(?:{_DECLARED}) ?[^,.;!?。\n\d]+?(?= and | i |[,.;!?。\n\d]|$)")
_SIGN_OFF = pattern(r"[ ,]*(?:thanks|thank you|please|here|谢谢)$")
_NEXT_VALUE = pattern(r"[,;。\n](?! ?(?:jr|sr)\b)| and (?:my|i) |[ (+]*\d")
_NEVER_IN_A_NAME = pattern(
    r"[\d@]|\b(?:i|im|me|my|you|your|we|it|its|this|that|the|is|are|was|not|dont|for|of|want|order|refund"
    r"|cancel|help|yes|no|ok|please|thanks|hello|hi|hey)\b|订单|退款|取消|马上|方便|[我你您的了吗呢吧啊]"
)
# Unless capitals mark it as a name: "So", "On" and "Good" are also surnames.
_OF_A_REMARK = pattern(
    r"\b(?:one|on|in|to|and|but|so|just|very|too|good|fine|sec|\w{3,}(?:[syt]ed|ful|ious)|\w{3,}[dkstwy]ing)\b"
)
_CHINESE = re.compile(f"[{HAN}]+")
# The commonest surnames. A rarer one passes by not being an everyday character.
_SURNAMES = set(
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈姚卢姜崔钟谭陆"
    "汪范金石廖贾夏韦付方白邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵万钱严覃武戴莫孔向汤常温康施文牛樊葛邢安齐易乔伍"
    "庞颜倪庄聂章鲁岳翟殷詹申耿关兰焦俞左柳甘祝包宁尚符舒阮柯纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻"
    "祁蒲房滕屈饶解牟艾尤阳时穆农司卓古吉缪简车项连芦麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬边卞姬师和欧"
)


def read_name(text: str) -> str | None:
    text = " ".join(text.replace("\n", ",").split())
    introduction = _INTRODUCTION.match(fold(text))
    assert introduction
    name = text[introduction.end() :]
    if (following := _NEXT_VALUE.search(fold(name))) and any(map(str.isdigit, name)):
        name = name[: following.start()]  # "Ann Lee, 555 0199"
    name = name.strip(PUNCTUATION)
    name = name[: found.start()] if (found := _SIGN_OFF.search(fold(name))) else name
    has_its_form = 2 <= len(name) <= MAX_NAME and len(name.split()) <= MAX_WORDS and name[0].isalpha()
    if not has_its_form or _NEVER_IN_A_NAME.search(fold(name).replace("'", "")) or is_question(name):
        return None
    return (
        name if introduction["declared"] or not (_is_a_remark(name) or text.endswith(("?", "？"))) else None
    )


def spot_name(text: str) -> str | None:
    found = _DECLARATION.search(fold(text))
    return text[slice(*found.span())] if found else None


def _is_a_remark(text: str) -> bool:
    """Made of the words that customers chat in, which the understander's examples supply."""
    everyday = _everyday()
    if _CHINESE.fullmatch(text):
        has_a_surname = text[0] in _SURNAMES or not everyday[text[0]]
        return len(text) > 4 or not has_a_surname or everyday[text[:2]] > 1
    words = _words(text)
    written = text.split()
    if len(written) > 1 and all(word[0].isupper() for word in written) and not text.isupper():
        return bool(everyday[" ".join(words)])  # "Will May" is a name, and "Good Morning" is not
    if _OF_A_REMARK.search(" ".join(words)):
        return True
    known = sum(bool(everyday[word]) for word in words)
    return bool(words) and known >= len(words) - len(words) // 3


def _words(text: str) -> list[str]:
    return re.findall(rf"[^\W\d{HAN}]+", fold(text).replace("'", ""))


@cache
def _everyday() -> Counter[str]:
    """Words and pairs of words, or characters and pairs of them. A capital inside a sentence is a name's."""
    counts: Counter[str] = Counter()
    for line in (line for lines in examples.shipped().values() for line in lines if not spot_name(line)):
        words = _words(re.sub(r"(?<=.)\b[A-Z]\w+", "", line))
        counts.update([*words, *map(" ".join, pairwise(words))])
        for run in _CHINESE.findall(line):
            counts.update([*run, *map("".join, pairwise(run))])
    return counts
