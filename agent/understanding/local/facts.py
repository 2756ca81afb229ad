"""What customers say about themselves."""

import re

from agent.understanding.commands import Remember
from agent.understanding.local.cues import actions_in
from agent.understanding.patterns import HAN, PUNCTUATION, fold, is_question, pattern

MAX_FACT = 80

_TOPICS = {
    "name": pattern(r"(?:first |full |nick)?name|名字|姓名|昵称"),
    "likes": pattern(r"hobby|hobbies|interests?|(?:兴趣)?爱好|兴趣"),
    "job": pattern(r"job|occupation|profession|工作|职业"),
    "home": pattern(r"city|home ?town|家乡|老家|城市"),
}
# Any other "my … is …" is more likely about an order: "my parcel is late".
PERSONAL = pattern(
    *(names.pattern for names in _TOPICS.values()),
    r"diet|allergy|(?:\w+ )?(?:size|birthday|age|height|weight)|(?:favou?rite|preferred) \w+(?: \w+)?",
    r"\w+(?:'s)? name|skin type|dog|cat",
    r"鞋码|尺码|尺寸|生日|年龄|身高|体重|星座|肤质|最(?:喜欢|爱)的.{1,4}|.{1,3}的名字|[猫狗]",
)
_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏"
    "魏吕丁任沈姚卢姜崔钟谭陆汪范金石廖贾夏韦付方白邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵"
    "万钱严武戴莫孔汤"
)
_NAME = (
    r"(?P<it>(?:(?:mr|mrs|ms|dr)\.? )?[^\s\d]{1,24}"
    r"(?: (?!and\b|i\b|from\b|here\b|by\b|please\b|btw\b)[^\s\d]{1,24}){0,2})"
)
_TOLD_NAME = pattern(
    rf"(?:my name(?: is|'s|s)|(?:you can |just )?call me|i'?m called|i am called|i go by) {_NAME}"
)
_I_AM = pattern(rf"(?:i'?m|i am|this is) {_NAME}(?= and\b| from\b| here\b| by\b| btw\b|$)")
_HERE = pattern(r"(?!anyone|anybody|someone|nobody|nothing|help|same)(?P<it>[a-z]{2,20}) here$")
_CHINESE_NAME = pattern(
    rf"(?:我的?名字[叫是]|我叫做?|(?:你可以|请|就)?叫我|我姓) ?(?![你他她了的过个人车外快])"
    rf"(?P<it>[{HAN}·]{{1,5}}?|[a-z][a-z .'-]{{0,30}}?)(?:就[好行]了?|[吧啊呀哦])?(?=$| |我?[想要].)",
    rf"我是(?P<it2>[{_SURNAMES}小老阿](?![客户板人手的生员])[{HAN}]{{1,2}}(?<![客户的员人生师])"
    rf"|[a-z]{{2,20}}(?<!vip))$",
)
_NO_NAME = pattern(
    r"(?:a|an|the|not|so|very|really|still|just|in|on|at|back|out|off|up|to|from|here|now|when|if|asap|later"
    r"|tomorrow|today"
    r"|wrong|sold|too|missing|incorrect|(?:mis)?spel\w+|sorry|fine|ok|okay|good|great|well|sure|done|ready"
    r"|new|late|lost|stuck|angry|mad|upset|sad"
    r"|happy|unhappy|furious|hungry|busy|sick|broke|back|home|afraid|unable|bad|it|my|your|me|what|urgent"
    r"|ridiculous|broken"
    r"|english|chinese|american|british|vegan|vegetarian|allergic|pregnant|terrible|awful|unacceptable|about"
    r"|curious|\w{3,}(?:ing|ed))\b"
)
_THING = (
    r"(?!(?:it|that|this|these|those|them|the|you|your|my|to (?:know|get|see|ask|buy|order|have|make)|an?"
    r"|how|what)\b)(?P<it>.+)"
)
_THAT = r"(?![这那它你的])(?P<it>.+?)[了啊呀哦]?$"
_STATEMENTS = [
    ("dislikes", pattern(rf"i (?:really )?(?:don'?t like|do not like|dislike|hate|can'?t stand) {_THING}")),
    ("dislikes", pattern(rf"我(?:也|很|最)?(?:不太?喜欢|讨厌|不爱) ?{_THAT}")),
    ("likes", pattern(rf"i (?:really |also )?(?:like|love|enjoy|prefer|am into)(?: to)? {_THING}")),
    ("likes", pattern(rf"i'?m (?:into|a (?:big )?fan of) {_THING}")),
    (
        "likes",
        pattern(rf"我?(?:也|还|很|最|平时|特别|比较|非常){{0,2}}(?:喜欢|热爱|爱好是?|(?<=我)爱) ?{_THAT}"),
    ),
    ("home", pattern(r"(?:i live in|i'?m from|i am from|i come from|i'?m based in) (?P<it>\D+)$")),
    ("home", pattern(r"我(?:家?住在?|来自|家在)(?P<it>\D{2,10})$")),
    ("job", pattern(r"i work as (?:an? )?(?P<it>.+)")),
    (
        "job",
        pattern(
            r"(?:i'?m|i am) an? "
            r"(?P<it>(?:\w+ )?(?:student|teacher|nurse|doctor|engineer|developer|designer|programmer))$"
        ),
    ),
    ("job", pattern(r"我是一?[名个位]?(?P<it>.{0,4}(?:学生|师|医生|护士|程序员))$")),
    ("age", pattern(r"(?:i'?m|i am) (?P<it>\d\d?) years old")),
    ("job", pattern(r"i work (?P<it>(?:at|for|in) .+)")),
    ("diet", pattern(r"(?:i'?m|i am) (?:an? )?(?P<it>vegan|vegetarian)$")),
    ("allergy", pattern(r"(?:i'?m|i am) allergic to (?P<it>(?!it|th).+)|我对(?P<it2>[^这那它]{1,8})过敏$")),
    ("age", pattern(r"(?:我|我?今年)(?P<it>[\d一二三四五六七八九十]{1,3}岁)")),
    ("size", pattern(r"i (?:wear|take) (?:a )?size (?P<it>\w{1,4})$")),
    ("size", pattern(r"我穿 ?(?P<it>\w{1,4} ?码)")),
]
_MY = pattern(
    r"(?:my|i have an?) (?P<topic>[a-z' ]{2,30}?) (?:(?:is|are) (?:called |named )?|called |named )"
    r"(?P<it>.+)",
    r"我的?(?P<topic2>[^是]{1,8}?)[是叫] ?(?P<it2>.+)",
)
_LEAD_IN = pattern(
    r" ?(?:(?:hi|hello|hey|oh|btw|by the way|and|also|actually|well|no|sorry|please|fyi) ){0,3}"
    r"(?:你好|您好|对了|其实|请)?"
    r"(?P<asked>(?:remember|note) (?:that )?|记住|记一下)?"
)


def topic_of(noun: str) -> str:
    noun = noun.replace("favorite", "favourite").replace("color", "colour")
    return next((topic for topic, names in _TOPICS.items() if names.fullmatch(noun)), noun)


def fact_in(clause: str, *, greeted: bool) -> tuple[Remember, int] | None:
    """The fact that a clause begins with, and where it ends."""
    folded = fold(clause).rstrip(PUNCTUATION.replace("?", ""))
    lead_in = _LEAD_IN.match(folded)
    start = lead_in.end() if lead_in else 0
    if found := _name_in(clause, folded, start, greeted):
        return _fact("name", clause, found)
    if is_question(clause) or actions_in(clause) or len(folded) > start + 2 * MAX_FACT:
        return None
    if found := _MY.match(folded, start):
        noun = found["topic"] or found["topic2"]
        told = found["it"] or ""
        personal = PERSONAL.fullmatch(noun) and not _NO_NAME.match(told)
        if noun in ("dog", "cat") and told and not _is_capitalised(clause[found.start("it") :]):
            return None  # a pet's name is kept, but not what it is doing
        if personal or (lead_in and lead_in["asked"]):
            return _fact(topic_of(noun), clause, found)
    for topic, statement in _STATEMENTS:
        if found := statement.match(folded, start):
            return _fact(topic, clause, found)
    return None


def _name_in(clause: str, folded: str, start: int, greeted: bool) -> re.Match[str] | None:
    if found := _CHINESE_NAME.match(folded, start):
        return None if is_question(found[0]) else found
    found = _TOLD_NAME.match(folded, start)
    if found:
        return (
            None
            if _NO_NAME.match(found["it"]) and not _is_capitalised(clause[found.start("it") :])
            else found
        )
    found = _I_AM.match(folded, start) or _HERE.match(folded, start)
    if not found or _NO_NAME.match(found["it"]):
        return None
    # Nothing but its capital tells "I'm Ann" from "I'm cross", unless it comes with a hello.
    words = clause[found.start("it") : found.end("it")].split()
    named = all(word[0].isupper() and not word.isupper() for word in words) or not found["it"].isascii()
    return found if named or (greeted and len(words) == 1) else None


def _is_capitalised(words: str) -> bool:
    """Names such as An and Alfred look like other words, but for their capital."""
    return words[0].isupper() and not words[:4].isupper()


def _fact(topic: str, clause: str, found: re.Match[str]) -> tuple[Remember, int]:
    start, end = found.span("it" if found["it"] else "it2")
    return Remember(topic=topic, text=clause[start:end].strip(PUNCTUATION)[:MAX_FACT]), found.end()
