from agent.understanding.commands import Smalltalk
from agent.understanding.language import language_asked_for
from agent.understanding.phrasing import pattern, plain

_GREETING = pattern(
    r"\b(?:hi+|hello+|helo|hey+|hiya|howdy|greetings|good (?:morning|afternoon|evening|day)"
    r"|nice to meet you|help(?: me| please)?$|a question$)\b",
    "帮帮我|咨询|请问|个问题|你好|您好|哈[喽啰罗]|嗨|早上好|[上中下]午好|晚上好|在吗|在不在|在么|很高兴认识你",
)
_THANKS = pattern(
    r"\b(?:thanks?(?: you| u)?|thankyou|thx|tks|ty|cheers|appreciate it)\b", "谢谢|多谢|感谢|谢啦|谢了|辛苦"
)
_GOODBYE = pattern(
    r"\b(?:(?:good ?)?bye+|see (?:you|ya)|good ?night|thats (?:all|it)|nothing else"
    r"|have a (?:nice|good|great) day)\b",
    "再见|拜拜|晚安|没事了|没有了|没别的",
)
_ABOUT = pattern(
    r"\b(?:(?:who|what) are you|are you (?:an? )?(?:real |chat ?)?(?:bot|robot|human|person|ai|real)"
    r"|whats your name"
    r"|what is your name|what can you do|what can you help(?: me)? with)\b",
    "你是谁|你叫什么名字|你叫什么|你叫啥|你是(?:机器人|真人|人工智能|ai)吗?|你[能会](?:做|干)(?:什么|啥)",
)
_SHORTHAND = pattern(r"\b(?:r|are) (?:u|you)\b")
_PADDING = pattern(
    r"\b(?:there|again|all|so|very|much|a lot|many|ok|okay|great|perfect|cool|oh|and|for (?:your|the)"
    r"|for now|you)\b",
    r"好的|非常|[亲你您啊呀哦啦了哈呢嗯]|[? ]",
)


def kind_of(text: str) -> Smalltalk:
    words = _SHORTHAND.sub("are you", plain(text))
    if _ABOUT.search(words):
        return Smalltalk(kind="about")
    if _GOODBYE.search(words):
        return Smalltalk(kind="goodbye")
    if _THANKS.search(words):
        return Smalltalk(kind="thanks")
    return Smalltalk(kind="greeting" if _GREETING.search(words) else "other")


def courtesy(text: str) -> Smalltalk | None:
    """For a message that is nothing else."""
    if len(text) > 80:
        return None
    if language_asked_for(text):
        return Smalltalk(kind="greeting")  # in that language
    rest = _SHORTHAND.sub("are you", plain(text))
    for phrases in (_ABOUT, _GOODBYE, _THANKS, _GREETING, _PADDING):
        rest = phrases.sub(" ", rest)
    talk = kind_of(text)
    return None if rest.strip() or talk.kind == "other" else talk
