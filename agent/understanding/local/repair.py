"""Talk about the conversation itself: go back, drop it, why do you ask, any news."""

from agent.understanding.commands import Ask, Back, Cancel, Command, Hold, Progress, Why
from agent.understanding.local.actions import actions_in, actions_of
from agent.understanding.phrasing import fold, is_question, pattern, plain
from agent.understanding.situation import OpenCase, Situation

MAX_REPAIR = 120

_PADDING = pattern(
    r"^(?:(?:oh|ah|ok|okay|no(?! need)|nope|nah|hi|hello|hey|um|hmm|oops|sorry|actually|wait|please|pls|plz"
    r"|just|so|but|well|and|lets|can (?:i|we|you)"
    r"|could (?:i|we|you)|i (?:want|need|would like) to|id like to|i think|you know what"
    r"|on second thoughts?) )+",
    r"(?: (?:please|pls|plz|thanks|thank you|then|now|sorry|after all|any ?more|yet|for now))+$",
    r"^(?:(?:不好意思|抱歉|你好|请问|请|麻烦|帮我|我想|我要|那就|那|还是|哦|亲|等等|不对) ?)+(?=.)",
    r"(?: ?(?:谢谢|[吧啊呀哈呢啦]))+$",
)
_DROP = pattern(
    r"\b(?:never ?mind|nvm|forget (?:about )?(?:it|that|this)|stop|quit|abort|exit|drop it|scratch that"
    r"|leave it|dont bother)",
    r"(?:i(?:ve| have)? )?changed my mind|(?:ill|i will|id rather) keep (?:it|them)",
    r"i (?:dont|do not) want to(?: continue| do this)?",
    r"算了|不用了|不弄了|不办了|放弃|退出|停止?|当我没说|我?改主意了|我留着|我?不想(?:弄|办|继续)了",
)
# These drop only a case that is asking: to one that waits they might mean "that's all for now".
_NO_NEED = pattern(
    r"\b(?:no need|(?:dont|do not) worry(?: about it)?|(?:it )?(?:doesnt|does not) matter any ?more)",
    r"不(?:用|想|必|需要)?(?:再|帮我)?[查问弄办搞]询?了|不需要了|没事了",
)
_WHY_DROPPED = pattern(
    r"\b(?:(?:it|they|(?:the|my) \w+)s? )?(?:has |have )?(?:just |finally |already )?"
    r"(?:arrived|came|showed up|turned up)(?: today| now)?",
    r"\b(?:i(?:ve)? )?(?:just )?(?:found|got|fixed|sorted) (?:it|them)(?: out)?(?: now| myself)?",
    r"\b(?:its|thats|it is|all) (?:fine|ok|okay|good|sorted|here)(?: now)?|\bit works now|\bno worries",
    r"\b(?:ill|i will) (?:do (?:it|this)|come back|try again) (?:later|tomorrow)",
    r"(?:快递|东西|货|我)?(?:已经|刚刚?)?(?:收到|找到|解决|到)了|(?:回头|以后|改天|下次)再[说弄来]|先|暂时",
)
_BARE_CANCEL = pattern(r"canc[ela]{2,3}(?: (?P<this>that|this)| it)?|取消掉?|withdraw(?: it)?|撤[回销]")
_CANCEL_VERB = pattern(r"^canc[ela]{2,3} |取消")
_WITHDRAW = pattern(
    r"(?:canc[ela]{2,3}|withdraw|stop|drop|forget(?: about)?|never ?mind|take back) (?:my |the |this |that )?"
    r"(?:(?:\w+ ){0,2}(?:request|application|claim)|refund|return|exchange|cancellation|(?:address )?change)"
    r"(?: for .{1,30})?",
    r"(?:取消|撤[回销]|放弃)掉?(?:我的|这个|刚才的)?(?:(?:退款|退货|换货|修改)(?:申请|请求)?"
    r"|.{0,4}(?:申请|请求))",
    r"(?:把申请|把?(?:退款|退货|换货)(?:申请)?)(?:取消|撤[回销])[了掉]?",
)
_BACK = pattern(
    r"(?:go |step )?back(?: (?:a|one) step)?|undo(?: that)?|(?:go (?:back )?to the )?previous"
    r"(?: step| question)?|i made a mistake",
    r"(?:返回|回到?|退回)?上一[步个]|返回|后退|我?[填选说写输]错了|重新?[选填]",
)
_WHY = pattern(
    r"why|why (?:is )?that|is (?:that|this|it) (?:really )?(?:necessary|needed|required)|what do you mean"
    r"|什么意思|what for|how come|why (?:do|would|should|must|are|does) (?:you|u|i|it)"
    r" (?:even )?(?:need|want|ask|asking|have to (?:give|tell|say|confirm|provide)|give|tell|matter"
    r"|require)\b.{0,40}",
    r"why (?:is|was) (?:\w+ ){1,3}(?:needed|necessary|required)",
    r"what (?:do you (?:need|want)|is|s) .{1,24} for|whats (?:that|it) for",
    r"why (?:my|the) (?:e ?mail|reason|code|order number)|do (?:you|i) (?:really )?(?:need|have to give)"
    r"(?: you)? (?:that|this|it|my .{1,20}|a reason)",
    r"你?(?:为什么|为啥|干嘛|干吗|凭什么)(?:还?(?:需?要|问|得).{0,12})?",
    r"[要问].{1,8}(?:干嘛|干什么|做什么|干啥|有什么用)|(?:必须|一定)要?[填给提说].{0,8}吗",
)
_NEWS = pattern(
    r"(?:is there |are there |got )?any(?:thing)? (?:news|updates?|progress|word|new)"
    r"(?: (?:on|about) (?:it|that|this|my request))?",
    r"(?:whats |what is )?(?:the )?(?:status|update|news|progress)(?: of my request)?",
    r"whats (?:happening|going on|taking so long)",
    r"(?:why is )?(?:this|it)(?: is|s)? (?:taking (?:forever|ages|(?:so|too) long)|(?:so|too) slow)",
    r"(?:怎么|也)?(?:这么|太|好)[慢久]了?",
    r"(?:is it|has it been|was it|is my \w+|has my \w+ been) (?:approved|reviewed|done|decided)",
    r"(?:im |i am )?still waiting|hows it going",
    r"how (?:much )?long(?:er)?(?: (?:will|does) (?:it|this|that|approval|the review) take"
    r"| do i (?:have to )?wait)?|hurry(?: up)?|(?:when|how long) [a-z ]{1,24} (?:approv|review)\w+",
    r"(?:还没|有没有|有|没有?)(?:什么)?(?:消息|结果|进展|回复)了?[吗么没]?",
    r"(?:现在|进度|进展|处理得|审核得?)?(?:怎么样|咋样|如何)了?|进度",
    r"(?:审[核批]|处理|批准?)?(?:好|完|通过|批)了[吗么没]有?|还?(?:要|得|需要)等?多久",
    r"(?:怎么)?还没(?:好|通过|批)吗?|.{0,6}(?:审核|审批)[^退]{0,6}|快点|催一下",
)
_SUBJECT = pattern(
    r" ?\b(?:on|about|of|for|with) (?:my |the )?(?:order|refund|return|exchange|cancellation)?"
    r"(?: request)? ?$",
    r"^(?:我的)?(?:订单)? ?(?:退款|退货|换货)?(?:申请)?",
)
_AND_THAT = pattern(r"(?:what about |how about )?(?:my|the) \w+|(?:我的)?(?:退款|退货|换货)")
_WHERE_WERE_WE = pattern(
    r"where (?:are|were) we|continue (?:with )?(?:my|the) \w+|back to (?:my|the) (?:refund|request)|说到哪了"
)
_WHERE_TO_FIND = pattern(
    r"(?:where|how) (?:do|can|would) i (?:find|get|see) (?:it|that|(?:my|the) order (?:number|id))"
    r"|订?单号?在哪里?[看找查]?"
)
_START_OVER = pattern("start (?:over|again)|restart|重新开始|重来")
_ANYBODY = pattern(
    r"(?:hel+o+|hey|hi) ?\?+|\?+|(?:is )?any(?:one|body)(?: there)? ?\?*"
    r"|(?:are )?(?:you |u )?(?:still )?there ?\?*|还?在吗\?*|人呢\?*"
)
_WRONG = pattern(
    r"(?:(?:thats|that was|it was|its|i (?:gave|typed|entered|picked|chose|used|put|sent)(?: you)?) )?"
    r"(?:the |a )?(?:wrong|incorrect) (?P<a>.{2,24})",
    r"(?:my |the |that )?(?P<b>.{2,24}?) (?:is|was|are|were) (?:wrong|incorrect|not right)",
    r"(?:go back to|correct|fix|redo|(?:use|pick|choose) (?:a different|different|another|other)"
    r"|(?P<change>change|edit)) (?:my |the )?(?P<c>.{2,24})",
    r"我?的?(?P<d>.{1,6}?)(?:[填选说写输打给]?错了|不对)",
    r"(?:[填选写输]错了?|重新[填选输]入?择?|换一?个|(?P<change2>修?改)(?:一下)?)(?P<e>.{1,6}?)了?",
)


def repair(text: str, situation: Situation) -> Command | None:
    if len(text) > MAX_REPAIR:
        return None
    words = _PADDING.sub("", plain(text).replace("?", " ").strip())
    cases = open_cases(situation)
    if _WITHDRAW.fullmatch(words):
        return _withdraw(words, cases)
    if _DROP.search(words) and not _DROP.sub("", words).strip(" 吧了"):
        return Cancel()
    if _BACK.fullmatch(words) and (cases or ("错" not in words and "mistake" not in words)):
        return Back()
    if not cases:
        return None
    case = cases[0]
    if case.asking and _is_dropped_with_a_word(words) and not is_question(text):
        return Cancel()
    if found := _BARE_CANCEL.fullmatch(words):
        # When the case is itself a cancellation, the bare word could mean go on or stop.
        doubtful = "cancel" in actions_of(case.flow) and "cancel" in actions_in(words) and not found["this"]
        return Hold() if doubtful and case.asking == "confirm" else Cancel()
    if _WHY.fullmatch(words) and "@" not in text:
        return Why()
    waiting = [case for case in cases if case.asking is None]
    if (
        (waiting and _NEWS.fullmatch(words))
        or _WHERE_WERE_WE.fullmatch(words)
        or any(_chases(words, text, case) for case in waiting)
    ):
        return Progress()
    if case.asking and _WHERE_TO_FIND.fullmatch(words):
        return Ask(question=text)
    if _START_OVER.fullmatch(words) and case.flow.values:
        return Back(name=case.flow.values[0].name)
    return _back_to(words, case, situation)


def open_cases(situation: Situation) -> list[OpenCase]:
    return [case for case in (situation.case, *situation.others) if case and not case.finished]


def case_doing(actions: frozenset[str], cases: list[OpenCase]) -> OpenCase | None:
    return next((case for case in cases if case.flow.acts and actions & actions_of(case.flow)), None)


def _is_dropped_with_a_word(words: str) -> bool:
    """As in "nvm it just arrived" and "算了 不查了"."""
    rest = _DROP.sub("", _NO_NEED.sub("", words))
    return rest != words and not _WHY_DROPPED.sub("", rest).strip(" 吧了")


def _chases(words: str, text: str, case: OpenCase) -> bool:
    """A "hello??", or a call for news that names this case: "any update on my refund?"."""
    if _ANYBODY.fullmatch(plain(text)):
        return True
    order = plain(str(case.known.get("order", "")))
    about = actions_in(words) & actions_of(case.flow) or (order and order in words)
    if about and is_question(text) and _AND_THAT.fullmatch(words):
        return True
    return bool(about and _NEWS.fullmatch(_SUBJECT.sub("", words.replace(order, "")).strip()))


def _withdraw(words: str, cases: list[OpenCase]) -> Cancel:
    named = actions_in(_CANCEL_VERB.sub("", words, count=1)) - {"apply"}
    if case := case_doing(named, cases):
        return Cancel(flow=case.flow.name)
    if named and cases:
        return Cancel(flow=min(named))
    # Nobody "withdraws" a look-up, even if it has the floor.
    acting = [case for case in cases if case.flow.acts]
    return Cancel(flow=acting[0].flow.name) if acting and not cases[0].flow.acts else Cancel()


def _back_to(words: str, case: OpenCase, situation: Situation) -> Back | None:
    found = _WRONG.fullmatch(words)
    if not found:
        return None
    noun = next(filter(None, found.group(*"abcde")))
    if (found["change"] or found["change2"]) and _is_a_flow_of_its_own(noun, case, situation):
        return None
    for value in case.flow.values:
        names = {fold(name) for name in (value.name, *value.called)}
        if names & {
            noun,
            noun.removesuffix("s"),
            f"{noun}s",
            noun.removesuffix(" number"),
            noun.removesuffix(" address"),
        }:
            return Back(name=value.name)
    return None


def _is_a_flow_of_its_own(noun: str, case: OpenCase, situation: Situation) -> bool:
    """To "change my order" is a request, where to "change my email" is a repair."""
    return noun in ("order", "订单") or any(
        flow is not case.flow and "change" in actions_of(flow) and noun in fold(flow.name)
        for flow in situation.flows
    )
