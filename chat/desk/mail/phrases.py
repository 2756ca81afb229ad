"""A letter's words. Replies that speak of a page or of "here" are said otherwise by mail."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from django.conf import settings

from agent.wording import REPLIES, Language, Reply, Wording, Wordings
from chat.models import Conversation, Event

HELLO = Reply("Hello,", zh="您好，")
CHOOSE = Reply("To choose, reply with one of these:", zh="请回复以下任意一项：")
CHOOSE_SEVERAL = Reply("To choose, reply with any of these:", zh="请回复以下一项或多项：")
SUGGESTED = Reply("You can also reply with:", zh="您也可以回复：")
REPLY_TO_THIS = Reply("To answer, just reply to this email.", zh="直接回复此邮件即可。")
WITH_LINK = Reply(
    "{messages}\n\nTo read the conversation or to reply, open this link. Please don't share it.\n{link}\n",
    zh="{messages}\n\n如需查看对话或回复，请打开以下链接。请勿将链接转发给他人。\n{link}\n",
)
REFERENCE = Reply("Reference", zh="编号")

BY_MAIL = {
    "You'll see their decision here, even if you close this page.": "I'll email you their decision.",
    " You can close this page meanwhile.": "",
    " You need not keep this page open.": "",
    "tell you here": "email you",
    "write to you here": "write to you",
    "answer you here": "answer you by email",
    "answer here": "answer by email",
    "write here": "write",
    "即使关闭页面，结果也会显示在这里。": "结果会通过邮件告诉您。",
    "您不必一直开着这个页面。": "",
    "在这里回复": "通过邮件回复",
    "在这里通知": "通过邮件通知",
}


def for_letters(conversation: Conversation, **kwargs: Any) -> dict[str, Any]:
    return {"wordings": _wordings(len(REPLIES))} if conversation.channel == "email" else {}


@cache
def _wordings(declared: int) -> Wordings:
    def by_mail(words: str) -> str:
        for in_chat, instead in BY_MAIL.items():
            words = words.replace(in_chat, instead)
        return words

    every = {reply: Wording(by_mail(reply.en), by_mail(reply.zh)) for reply in list(REPLIES)}
    return {reply.key: wording for reply, wording in every.items() if wording != (reply.en, reply.zh)}


def paragraphs(events: list[Event], language: Language) -> Iterator[str]:
    """With what the chat would show as cards and buttons. Only the last message's choices are live."""
    for event in events:
        parts = [event.text, event.data.get("original"), _card(event.data.get("card") or {})]
        yield from filter(None, parts[::-1] if event.data.get("question") else parts)
        yield from (
            f"{source['title']}: {_whole(source['url'])}"
            for source in event.data.get("sources", [])
            if source.get("url")
        )
    data = events[-1].data
    if picker := data.get("picker"):
        options = (
            " ".join(filter(None, [one["label"], one.get("detail") and f"({one['detail']})"]))
            for one in picker["options"]
        )
        yield _listed((CHOOSE_SEVERAL if picker.get("several") else CHOOSE)()[language], list(options))
    if choices := data.get("choices"):
        is_the_answer = data.get("question", {}).get("kind") == "confirm"
        yield _listed((CHOOSE if is_the_answer else SUGGESTED)()[language], choices)


def _whole(url: str) -> str:
    return f"{settings.STILLHERE_PUBLIC_URL}{url}" if url.startswith("/") else url


def _listed(heading: str, items: list[str]) -> str:
    return "\n".join([heading, *(f"  - {item}" for item in items)])


def _card(card: dict[str, Any]) -> str:
    title = " – ".join(str(card[name]) for name in ("title", "status_label", "price") if card.get(name))
    lines = [
        f"{line['quantity']} × {line['name']}: {line['price']} {line['note']}".strip()
        for line in card.get("lines", [])
    ]
    rows = [*filter(None, [card.get("columns")]), *card.get("facts", []), *card.get("rows", [])]
    cells = [(": " if len(row) == 2 else " | ").join(map(str, row)) for row in rows]
    total = [": ".join(card["total"])] if card.get("total") else []
    return "\n    ".join(filter(None, [title, *cells, *lines, *total, card.get("url")]))
