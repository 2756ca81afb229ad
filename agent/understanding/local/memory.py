"""The parts of a message that tell, ask for or erase what is remembered."""

from collections.abc import Sequence
from itertools import pairwise

from agent.understanding.commands import Command, Forget, Recall
from agent.understanding.local.facts import PERSONAL, fact_in, topic_of
from agent.understanding.patterns import blank, clauses, fold, pattern, plain, tidy

MAX_CLAUSES = 12

_HELLO = pattern(r"\W*(?:hi+|hello|hey)\b")
_AND_I = pattern(r" (?=and (?:i|i'm|my|what|where)\b)")
# The commas of "I like tea, coffee and cake" end no statement.
_LIST = pattern(r"\bi (?:like|love|enjoy) (?:\w{1,20}, ){1,5}(?:\w{1,20} )?and \w")
_FORGET = pattern(
    r"forget (?:about )?me|forget (?:everything|all|what)(?: that)?(?: you know| i (?:said|told you))?"
    r"(?: about me)?",
    r"(?:forget|delete|erase|clear|wipe) (?:all )?(?:of )?"
    r"(?:my (?:name|data|details|memory|(?:personal )?(?:info|information|data))"
    r"|your memory(?: of me)?|(?:what|everything) you (?:know|remember) about me)",
    r"忘[了掉记]我(?:的(?:信息|名字|一切))?|把我(?:的(?:信息|名字))?(?:忘[了掉]?)",
    r"忘[掉记](?:关于我的)?(?:一切|所有.{0,3})",
    r"(?:删除|清除|清空|删掉)(?:关于)?(?:我的|你的)?(?:所有)?(?:个人)?(?:信息|记忆|数据|资料)",
)
_WHAT = "(?:什么|啥)"
_RECALLS = {
    None: pattern(
        r"what (?:else )?(?:do )?(?:you|u) (?:know|remember)(?: (?:about|of) me)?",
        r"what have i told you.{0,14}|(?:remember|know) me",
        rf"(?:都|还)?(?:知道|记得|了解|记住了?)(?:关于)?我的?(?:{_WHAT}|哪些|多少)?(?:信息|事情?)?",
        rf"对我(?:了解多少|有{_WHAT}了解)",
        rf"关于我 ?你?都?(?:知道|记得)些?{_WHAT}",
    ),
    "name": pattern(
        r"who am i|who i am|what am i called|what did i (?:say|tell you) my name (?:is|was)",
        rf"我叫{_WHAT}(?:名字?)?|我是谁|我姓{_WHAT}",
    ),
    "likes": pattern(
        r"what (?:do |did i say )?i (?:like|love|enjoy)(?: doing| to do)?|what am i (?:into|interested in)",
        rf"我(?:平时|最)?(?:喜欢|爱好?)(?:做|干|的是)?{_WHAT}|我有{_WHAT}(?:兴趣)?爱好",
    ),
    "dislikes": pattern(r"what (?:do i (?:dislike|hate|not like)|dont i like)", f"我(?:不喜欢|讨厌){_WHAT}"),
    "home": pattern(
        r"where (?:do )?i live|where am i from|where im from", "我(?:家?住在?|来自|家在|是)哪[里儿]?人?"
    ),
    "job": pattern(r"what do i do for (?:a living|work)", f"我是?[做干]{_WHAT}(?:工作)?的?"),
    "age": pattern(r"how old (?:am i|i am)", "我(?:今年)?(?:多大|几岁)"),
    "size": pattern(r"what size (?:am i|do i wear)", "我穿(?:多大|什么|几)码"),
}
_MY = pattern(
    r"(?:(?:whats|(?:what|when) (?:is|are|was)|whens|what|say|remember|know) )?my ([a-z ]{2,30}?)"
    r"(?: is| was| are)?",
    rf"我的?(.{{1,8}}?)(?:[是叫]?(?:{_WHAT}(?:时候)?|多少|多大|哪[天个里些]|几号))?",
)
_ASKING = pattern(
    r"^(?:(?:hi|hey|so|and|ok|btw|wait|please|can you|could you|do you|do u|still|tell me|remind me"
    r"|i want you to) )+",
    r"(?: (?:again|please|now))+$|我(?:刚才|之前)说过?(?=我)|^"
    r"(?:请问|请|那|你?还?(?:记得|知道)(?=我[^什啥哪多]{2}|我叫)(?!我的(?:什|啥|哪))|你)"
    r"|(?:来着|[吗呢呀啊吧了]|(?<!什)么)+$",
)
_TOLD = pattern(r"^(?:remember|know) (?=(?:what|who|where|how) )")


def memories(text: str, topics: Sequence[str]) -> tuple[list[Command], str]:
    """The commands, and the message without the words that they came from."""
    commands: list[Command] = []
    used = []
    for start, end in _statements(text):
        clause = text[start:end]
        if command := _request_in(clause, topics):
            commands.append(command)
            used.append((start, end))
        elif fact := fact_in(clause, greeted=bool(_HELLO.match(fold(text[:20])))):
            commands.append(fact[0])
            used.append((start, start + fact[1]))
    return commands, tidy(blank(text, used)) if used else text


def _statements(text: str) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    listed = _LIST.sub(lambda found: found[0].replace(",", " "), fold(text[: 100 * MAX_CLAUSES]))
    for start, end in clauses(listed)[:MAX_CLAUSES]:
        cuts = [found.start() for found in _AND_I.finditer(fold(text[start:end]))][:MAX_CLAUSES]
        edges = [start, *(start + cut for cut in cuts), end]
        spans += pairwise(edges)
    return spans


def _request_in(clause: str, topics: Sequence[str]) -> Recall | Forget | None:
    if len(clause) > 80:
        return None
    words = _TOLD.sub("", _ASKING.sub("", plain(clause).replace("?", "").strip()))
    if _FORGET.fullmatch(words):
        return Forget()
    for topic, question in _RECALLS.items():
        if question.fullmatch(words):
            return Recall(topic=topic)
    if found := _MY.fullmatch(words):
        noun = found[1] or found[2]
        # The stored topic may have an apostrophe, which `plain` drops.
        known = next((topic for topic in topics if plain(topic) == noun), None)
        if known or PERSONAL.fullmatch(noun):
            return Recall(topic=known or topic_of(noun))
    return None
