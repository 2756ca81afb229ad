"""A mail enters the inbox once, and only a secret of ours lets it speak for its sender."""

import re
from dataclasses import dataclass
from datetime import timedelta
from email.utils import parseaddr
from uuid import UUID

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models.functions import Now

from agent.emails import canonical_email
from agent.text import clean
from chat.desk import channels
from chat.desk.mail import phrases, quotes, reading
from chat.desk.mail.models import SECRET, Mail
from chat.desk.mail.reading import Incoming
from chat.models import Contact, Conversation, digest
from chat.models.secrets import token_hash
from chat.runtime import inbox, publication, transcript
from chat.web import access, limits
from chat.web.attachments import uploads
from chat.web.attachments.contents import BadFile

CHANNEL = "email"
ANSWERED_A_DAY = 20  # for one address. It ends a loop with a program that does not say what it is
MAX_KEPT_TEXT = 50_000
_PREFIX = re.compile(r"^(?:(?:re|fwd?|aw|wg|回复|答复|转发) ?[:：] ?)+", re.IGNORECASE)
_KEY = re.compile(r"&key=[\w.:-]+")
AUTOMATIC = {
    "bounce": "A mail of ours was not delivered",
    "reply": "An automatic reply",
    "list": "A bulk mail",
}


@dataclass
class Place:
    conversation: Conversation
    seen: int = 0  # the last event of the mail that it answers, if it has that one's secret


def receive(raw: bytes, *, problem: str = "") -> None:
    """When this returns, it is committed. A `problem` is a reason to give it to the team unanswered."""
    mail = reading.read(raw)
    if canonical_email(parseaddr(settings.DEFAULT_FROM_EMAIL)[1]) in mail.senders[:1]:
        mail.automatic = mail.automatic or "reply"
    place = _place_of(mail, raw)
    row = _noted(mail, place)
    if row.seq is not None:
        return
    if mail.automatic and place:
        _note_automatic(mail, row)
        return
    seen = place.seen if place and place.conversation == row.conversation else 0
    message = _message(mail, row, seen, is_first=not place)
    problem = problem or mail.problem or _problem_of(mail, row, message)
    refused = _store_files(mail, row.conversation_id, message)
    if problem or refused:
        message.shown["mail"]["problem"] = "; ".join(filter(None, [problem, *refused]))
        message.shown["mail"]["file"] = uploads.store_mail(row.conversation_id, raw).as_json()["url"]
    message.is_kept = bool(problem or mail.automatic) or not (message.text or message.files)
    message.text = message.text[: limits.MAX_TEXT]
    with transaction.atomic():
        if seen:
            _prove(row.conversation, mail.senders[0])
        Mail.objects.filter(pk=row.pk).update(seq=inbox.accept_message(row.conversation_id, message))
        with transcript.writing(row.conversation_id) as written:
            if mail.automatic:
                written.conversation.tags = ["automatic"]
            elif problem or refused:
                publication.call_person(written, "mail")


def _place_of(mail: Incoming, raw: bytes) -> Place | None:
    """The conversation that it belongs to, if any. Never by its subject."""
    named = SECRET.findall(" ".join(reversed(mail.references))) + SECRET.findall(mail.text)
    if mail.automatic == "bounce":  # which has our mail's headers somewhere inside
        named += SECRET.findall(raw[: 2**20].decode("latin-1"))
    ours = Mail.objects.in_bulk([token_hash(secret) for secret in named[:50]], field_name="key")
    for answered in filter(None, (ours.get(token_hash(secret)) for secret in named)):
        sender = next((each for each in mail.senders if digest(each) == answered.party), None)
        if answered.is_ours and (sender or mail.automatic):
            mail.senders = [sender] if sender else mail.senders
            return Place(answered.conversation, answered.seq or 0)
    # They add to a mail of their own. So could whoever forged that one, until the address has been proved.
    keys, party = [token_hash(f"id:{each}") for each in mail.references], digest("".join(mail.senders[:1]))
    earlier = Mail.objects.filter(key__in=keys, party=party, conversation__contact__proved=False).last()
    return Place(earlier.conversation) if earlier else None


def _noted(mail: Incoming, place: Place | None) -> Mail:
    """Its row, which settles its conversation for any later try."""
    key, sender = token_hash(f"id:{mail.id}"), "".join(mail.senders[:1])
    try:
        with transaction.atomic():
            return Mail.objects.create(
                conversation=place.conversation if place else channels.open_conversation(CHANNEL, sender),
                key=key,
                is_ours=False,
                party=digest(sender),
                thread={}
                if mail.automatic and place
                else {"subject": mail.subject, "references": [*mail.references, mail.id]},
            )
    except IntegrityError:
        return Mail.objects.get(key=key)


def _message(mail: Incoming, row: Mail, seen: int, *, is_first: bool) -> inbox.Message:
    from agent.understanding.values import spot_order  # slow to load

    sent = row.conversation.events.filter(type="message").exclude(author="customer").order_by("-seq")[:30]
    language = transcript.Transcript(row.conversation).language
    ours = [each for event in sent for each in phrases.paragraphs([event], language)]
    text = quotes.own_words(mail.text, ours, f"{mail.name} {''.join(mail.senders[:1]).partition('@')[0]}")
    subject = _PREFIX.sub("", mail.subject)
    # A subject is often half of the request. That of a forwarded mail is not the customer's.
    if is_first and subject.casefold() not in text.casefold() and not (text and subject != mail.subject):
        text = f"{subject}\n\n{text}".strip()
    if (
        is_first
        and not spot_order(text)
        and (order := spot_order(f"{subject}\n{mail.text}{mail.forwarded}"[:2000]))
    ):
        text = f"{text}\n\n#{order.lstrip('#')}" if subject != mail.subject or mail.forwarded else text
    whole = _KEY.sub("", SECRET.sub("…", f"{mail.text}{mail.forwarded}"[:MAX_KEPT_TEXT])).strip()
    shown = {"subject": mail.subject, **({"whole": whole} if whole != text else {})}
    return inbox.Message(
        f"mail:{row.key}", SECRET.sub("…", text), seen, channel=CHANNEL, shown={"mail": shown}
    )


def _problem_of(mail: Incoming, row: Mail, message: inbox.Message) -> str:
    today = Mail.objects.filter(party=row.party, is_ours=False, at__gt=Now() - timedelta(days=1))
    if mail.automatic:
        return ""
    if not mail.senders:
        return "it names no address to answer"
    if not (message.text or mail.files):
        return "it has no words of the sender's own"
    if len(message.text) > limits.MAX_TEXT:
        return f"it has over {limits.MAX_TEXT:,} characters"
    if today.count() > ANSWERED_A_DAY:
        return f"this address has sent over {ANSWERED_A_DAY} mails in a day, so it may be a program"
    return ""


def _store_files(mail: Incoming, conversation: UUID, message: inbox.Message) -> list[str]:
    """Why any were left out."""
    refused = [f"it has over {limits.MAX_FILES} files"] * (len(mail.files) > limits.MAX_FILES)
    for name, content in mail.files[: limits.MAX_FILES]:
        try:
            message.files.append(uploads.store(conversation, name, content).pk)
        except BadFile as error:
            refused.append(f"{clean(name)[: limits.MAX_FILE_NAME]}: {str(error).rstrip('.')}")
    return refused


def _prove(conversation: Conversation, address: str) -> None:
    Contact(conversation.pk, address=address, digest=digest(address), proved=True).save()
    if conversation.began_elsewhere:  # only now, or a forger could write into that customer's memory
        Conversation.objects.filter(pk=conversation.pk).update(memory=access.memory_of(address))


def _note_automatic(mail: Incoming, row: Mail) -> None:
    """It is no message of the customer's, so it reopens nothing. But after a bounce they have no answer."""
    with transcript.writing(row.conversation_id) as written:
        if Mail.objects.filter(pk=row.pk, seq=None).update(seq=0):
            words = SECRET.sub("…", _KEY.sub("", quotes.own_words(mail.text, [])))[: limits.MAX_NOTE]
            written.conversation.notes.create(text=f"{AUTOMATIC[mail.automatic]}: {mail.subject}\n\n{words}")
            if mail.automatic == "bounce":
                publication.call_person(written, "mail")
