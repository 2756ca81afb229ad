"""One turn, or an operator's message, as one mail in the customer's thread."""

from email.utils import formataddr, parseaddr
from urllib.parse import urlsplit

from django import db
from django.conf import settings
from django.core.mail import EmailMessage

from chat.desk import letters, outcomes
from chat.desk.mail import phrases, quotes
from chat.desk.mail.models import Mail
from chat.models import WEB, Conversation, Event, digest
from chat.models.secrets import token_hash
from chat.runtime.transcript import Transcript
from chat.web import access


class NoMailServer(Exception):
    pass


def send(conversation: Conversation, to: str, events: list[Event], key: str) -> None:
    """A second copy, after a crash, has the same Message-ID, and most mailboxes drop it."""
    if not letters.can_be_sent():
        raise NoMailServer
    language, secret, link = Transcript(conversation).language, f"sh-{key}", access.link_to(conversation, to)
    # Whoever may not open the conversation may not write into it either.
    can_reply = conversation.channel != WEB or "&key=" in link
    if can_reply:
        ours = {"conversation": conversation, "is_ours": True, "party": digest(to), "seq": events[-1].seq}
        Mail.objects.get_or_create(key=token_hash(secret), defaults=ours)
    is_read = can_reply and (conversation.began_elsewhere or bool(settings.STILLHERE_IMAP_URL))
    hides_drafts = settings.STILLHERE_MAIL_DRAFTS and conversation.channel != WEB
    names = dict.fromkeys(event.data["name"] for event in events if event.author == "operator")
    is_greeted = names and quotes.GREETING.match(events[0].text)
    parts = [
        *[phrases.HELLO()[language]] * (not is_greeted),
        *phrases.paragraphs(events, language),
        "\n".join(filter(None, [*names, settings.STILLHERE_SHOP_NAME])),
        *[phrases.REPLY_TO_THIS()[language]] * is_read,
    ]
    if not hides_drafts:
        parts = [phrases.WITH_LINK(messages="\n\n".join(parts), link=link)[language].rstrip()]
    parts += [f"{phrases.REFERENCE()[language]}: {secret}"] * can_reply
    subject, headers = _thread(conversation, to)
    headers["Message-ID"] = f"<{secret}@{_domain()}>"
    if not names:
        headers |= {
            "Auto-Submitted": "auto-replied" if subject else "auto-generated",
            "X-Auto-Response-Suppress": "All",
        }
    subject = subject or outcomes.SUBJECT(shop=settings.STILLHERE_SHOP_NAME)[language]
    name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    sender = formataddr((name or " ".join(settings.STILLHERE_SHOP_NAME.split()), address))
    letter = EmailMessage(" ".join(subject.split()), "\n\n".join(parts) + "\n", sender, [to], headers=headers)
    files = [file["id"] for event in events for file in event.data.get("files", [])]
    for file in conversation.attachments.filter(pk__in=files):
        letter.attach(file.name, file.read(), file.type)
    db.connection.close()  # back to the pool, since the server may take seconds
    letter.send()


def _thread(conversation: Conversation, to: str) -> tuple[str, dict[str, str]]:
    theirs = conversation.mails.filter(is_ours=False, party=digest(to), seq__gt=0).order_by("pk").last()
    if theirs is None:
        return "", {}
    # "=?" would begin an encoded word, in which anything could be spelt.
    subject, references = theirs.thread["subject"].replace("=?", "= ?"), theirs.thread["references"]
    subject = (
        subject if subject.lower().startswith("re:") else f"Re: {subject or settings.STILLHERE_SHOP_NAME}"
    )
    return subject, {"In-Reply-To": references[-1], "References": " ".join(references)}


def _domain() -> str:
    return parseaddr(settings.DEFAULT_FROM_EMAIL)[1].partition("@")[2] or str(
        urlsplit(settings.STILLHERE_PUBLIC_URL).hostname
    )
