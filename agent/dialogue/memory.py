"""What the assistant remembers about a customer, and how it says so."""

from agent.cases import Case
from agent.dialogue.titles import title_of
from agent.ports.memory import Profile
from agent.wording import Reply, Text, in_each, localise, sentences

MAX_FACTS = 30
MAX_FACT_LENGTH = 200
MAX_CASES = 10
# A second liking joins the first, where a second name replaces it.
ADDITIVE = {"likes", "dislikes"}

NICE_TO_MEET = Reply("Nice to meet you, {text}!", zh="{text}，很高兴认识您！")
NOTED = Reply("Got it, I'll remember that.", zh="好的，我记住了。")
FACTS = {
    "name": Reply("Your name is {text}.", zh="您叫{text}。"),
    "likes": Reply("You like {text}.", zh="您喜欢{text}。"),
    "dislikes": Reply("You don't like {text}.", zh="您不喜欢{text}。"),
    "home": Reply("You live in {text}.", zh="您住在{text}。"),
    "job": Reply("Your job: {text}.", zh="您的职业是{text}。"),
}
OTHER_FACT = Reply("Your {topic} is {text}.", zh="您的{topic}是{text}。")
NOT_TOLD = Reply("You haven't told me that yet.", zh="您还没有告诉过我。")
NOTHING_KNOWN = Reply("I don't know anything about you.", zh="我没有记录您的任何信息。")
KNOWN = Reply("Here is what I remember about you:", zh="这是我记得的关于您的信息：")
LANGUAGE = {
    "en": Reply("You write in English.", zh="您使用英文。"),
    "zh": Reply("You write in Chinese.", zh="您使用中文。"),
}
VISITS = Reply("Conversations with me: {count}.", zh="您和我有过 {count} 段对话。")
BULLET = Reply("• {item}", zh="• {item}")
HOW_TO_FORGET = Reply("Say “forget me” and I'll erase it.", zh="对我说“忘记我”即可清除。")
FORGOTTEN = Reply(
    "Done: I've erased what I remembered about you. "
    "Your messages and your orders are still in the shop's records.",
    zh="好的，我已清除关于您的记忆。聊天记录和订单仍保留在商家的记录中。",
)
ENDED = {
    "done": Reply("{title}: completed.", zh="{title}：已完成。"),
    "rejected": Reply("{title}: not approved.", zh="{title}：未获批准。"),
    "declined": Reply("{title}: not possible.", zh="{title}：无法办理。"),
    "cancelled": Reply("{title}: dropped.", zh="{title}：已取消。"),
}


def remember(profile: Profile, topic: str, text: str) -> Text:
    facts = profile.setdefault("facts", {})
    topic, text = topic.casefold()[:MAX_FACT_LENGTH], text[:MAX_FACT_LENGTH]
    earlier = facts.pop(topic, "").split(", ") if topic in ADDITIVE and topic in facts else []
    facts[topic] = ", ".join([*[item for item in earlier if item != text][-4:], text])
    if len(facts) > MAX_FACTS:
        del facts[next(oldest for oldest in facts if oldest != "name")]
    return NICE_TO_MEET(text=text) if topic == "name" else sentences(NOTED(), fact(topic, text))


def recall(profile: Profile, topic: str | None) -> Text:
    facts = profile.get("facts", {})
    if topic:
        return fact(topic.casefold(), facts[topic.casefold()]) if topic.casefold() in facts else NOT_TOLD()
    known = [fact(*item) for item in facts.items()]
    if "language" in profile:
        known.append(LANGUAGE[profile["language"]]())
    if "visits" in profile:
        known.append(VISITS(count=profile["visits"]))
    known += profile.get("cases", {}).values()
    if not known:
        return NOTHING_KNOWN()
    lines = [KNOWN(), *(BULLET(item=item) for item in known), HOW_TO_FORGET()]
    return in_each(lambda code: "\n".join(localise(lines, code)))


def fact(topic: str, text: str) -> Text:
    return FACTS.get(topic, OTHER_FACT)(topic=topic, text=text)


def count_visit(profile: Profile, conversation: str) -> None:
    if profile.get("last_visit") != conversation:
        profile.update({"visits": profile.get("visits", 0) + 1, "last_visit": conversation})


def note_ending(profile: Profile, case: Case) -> None:
    cases = {**profile.get("cases", {}), case.id: ENDED[case.status](title=title_of(case))}
    profile["cases"] = dict(list(cases.items())[-MAX_CASES:])
