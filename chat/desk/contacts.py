"""When the team cannot answer soon, the customer is asked where the answer can reach them.

An address that was only typed may be mistyped, or a stranger's. It gets word that there is an answer, and
the answer itself only after its code has come back.
"""

import secrets
from datetime import timedelta
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from django.conf import settings
from django.utils import timezone

from agent.hours import next_opening, read_hours
from agent.wording import Reply, Text, sentences
from chat.desk import letters, outcomes, spells, timers
from chat.desk.models import Timer
from chat.models import WEB, Contact, Conversation, digest
from chat.ports.attempts import StoredAttempts
from chat.realtime import presence
from chat.runtime import transcript
from chat.runtime.inbox import NO_QUESTION, Message
from chat.runtime.transcript import Transcript, owners_wording

if TYPE_CHECKING:
    from agent.turn import Turn

QUESTION = "contact"
MAX_TRIES = 5
CODES_AN_HOUR = 3  # for one conversation, and for one address
MAX_OTHER_WORDS = 8  # a message with more, or with a number, is for the assistant too

NOT_YET = Reply(
    "I'm sorry, nobody has been free to answer yet. You can expect an answer within {hours} hours.",
    zh="很抱歉，客服人员暂时还没能回复。预计 {hours} 小时内会有回复。",
)
WHICH_EMAIL = Reply(
    "So that you need not wait here: at which email address can our team reach you?",
    zh="您不必在这里等候。请留下邮箱，方便客服人员联系您。",
)
WILL_MAIL = Reply(
    "If you have left by then, we'll email the answer to {email}.",
    zh="如果届时您已离开，我们会把回复发到 {email}。",
)
NOTED = Reply("Our team can reach you at {email}.", zh="客服人员可以通过 {email} 联系您。")
CODE_SENT = Reply(
    "We'll let you know at {email} when there is an answer. To get the answer itself by email, "
    "type the code that I've just sent there.",
    zh="有回复时我们会通过 {email} 通知您。如果希望直接在邮件里看到回复，请输入刚刚发到该邮箱的验证码。",
)
WRONG = Reply(
    "That isn't the code. You can send me your email again for a new one.",
    zh="验证码不正确。重新发送邮箱可以获取新的验证码。",
)
SUBJECT = Reply("Your code for {shop}'s chat", zh="您在{shop}在线客服的验证码")
BODY = Reply(
    "Your code is {code}. Type it into the chat, and we will email you our team's answers. "
    "If you have not written to {shop}, please ignore this.\n",
    zh="您的验证码是 {code}。在对话中输入后，客服人员的回复会发到这个邮箱。"
    "如果您没有联系过{shop}，请忽略此邮件。\n",
)


def note_turn(written: Transcript, turn: "Turn", **kwargs: Any) -> None:
    """At once if nobody is there, unless the turn has ended on a question of its own."""
    if not turn.handover or any("question" in message for message in turn.messages):
        return
    if (
        next_opening(read_hours(settings.STILLHERE_HOURS), timezone.localtime())
        or not presence.team_is_online()
    ):
        _arrange(written)


def start_timer(conversation: Conversation, why: str = "", **kwargs: Any) -> None:
    if conversation.channel == WEB and why not in ("reopened", "stepped_in"):
        delay = timedelta(seconds=settings.STILLHERE_UNANSWERED_SECONDS)
        timers.start(Timer.Kind.UNANSWERED, delay, conversation=conversation)


def nobody_answered(timer: Timer) -> None:
    from agent.dialogue.handover import when_they_are_back  # it loads LangGraph

    with transcript.writing(timer.conversation_id) as written:
        conversation = written.conversation
        was_answered = (
            conversation.taken_over and spells.current(conversation).exclude(answered_at=None).exists()
        )
        if conversation.wants_person_since and not (was_answered or conversation.snoozed_until):
            back = when_they_are_back(read_hours(settings.STILLHERE_HOURS), timezone.localtime())
            _arrange(written, back or NOT_YET(hours=settings.STILLHERE_REPLY_HOURS))


def _arrange(written: Transcript, *first: Text) -> None:
    from agent.understanding.values import spot_email

    conversation = written.conversation
    if conversation.channel != WEB or not spells.current(conversation).filter(told=False).update(told=True):
        return
    said = conversation.events.filter(author="customer").order_by("-seq").values_list("text", flat=True)[:50]
    known = outcomes.address_of(conversation)
    if known or conversation.trial:
        _say(written, *first, *([WILL_MAIL(email=known)] if known and letters.can_be_sent() else []))
    elif typed := next(filter(None, map(spot_email, said)), None):
        _say(written, *first, _keep(conversation, typed), question=QUESTION)
    else:
        _say(written, *first, WHICH_EMAIL(), question=QUESTION)


def note_message(written: Transcript, message: Message, **kwargs: Any) -> bool:
    """Whether the message was only the email or its code, so that the assistant has nothing to answer."""
    conversation = written.conversation
    if not conversation.had_person or message.channel != WEB:
        return False
    from agent.understanding.values import read_code, read_email  # slow to load, and seldom needed

    is_asked, others = message.answers == QUESTION, [w for w in message.text.split() if "@" not in w]
    is_all = len(others) <= MAX_OTHER_WORDS and not message.files
    with owners_wording():
        if is_asked and (email := read_email(message.text)):
            _say(written, _keep(conversation, email), question=QUESTION)
            return is_all and not any(character.isdigit() for word in others for character in word)
        contact = Contact.objects.filter(pk=conversation.pk, proved=False, tries__lt=MAX_TRIES).first()
        if not (contact and contact.code and (code := read_code(message.text))):
            return False
        contact.proved, contact.tries = secrets.compare_digest(code, contact.code), contact.tries + 1
        contact.save()
        is_for_us = contact.proved or (is_asked and len(others) <= 2)
        if is_for_us:
            reply = WILL_MAIL(email=contact.address) if contact.proved else WRONG()
            _say(written, reply, question=NO_QUESTION if contact.proved else QUESTION)
        return is_for_us and is_all


def _keep(conversation: Conversation, email: str) -> Text:
    attempts, limits = (
        StoredAttempts(),
        {f"contact:{each}": CODES_AN_HOUR for each in (conversation.pk, email)},
    )
    code = (
        f"{secrets.randbelow(10**6):06}" if letters.can_be_sent() and not attempts.exhausted(limits) else ""
    )
    Contact(conversation.pk, address=email, digest=digest(email), code=code).save()
    if not code:
        return NOTED(email=email)
    attempts.count(uuid4().hex, list(limits))
    timers.start(
        Timer.Kind.SEND_CODE, timedelta(0), conversation=conversation, data={"to": email, "code": code}
    )
    return CODE_SENT(email=email)


def send_code(timer: Timer) -> None:
    facts, language = (
        {"shop": settings.STILLHERE_SHOP_NAME, **timer.data},
        Transcript(timer.conversation).language,
    )
    letters.send(timer, [timer.data["to"]], SUBJECT(**facts)[language], BODY(**facts)[language])


def _say(written: Transcript, *texts: Text, question: str = "") -> None:
    if texts:
        written.add(
            text=sentences(*texts)[written.language], data={"language": written.language}, question=question
        )
