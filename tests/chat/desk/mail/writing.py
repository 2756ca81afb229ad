"""Mail as customers' programs write it."""

from email.message import EmailMessage
from email.utils import make_msgid

ANN = "ann@example.com"


def a_mail(text, *, subject="", sender=ANN, subtype="plain", charset="utf-8", **headers):
    mail = EmailMessage()
    usual = {
        "From": sender,
        "To": "help@shop.example.com",
        "Subject": subject,
        "Message-ID": make_msgid(domain="example.com"),
    }
    for name, value in (usual | {name.replace("_", "-"): value for name, value in headers.items()}).items():
        if value:
            mail[name] = value
    mail.set_content(text, subtype, charset)
    return mail


def text_of(letter):
    part = next(part for part in letter.walk() if part.get_content_type() == "text/plain")
    return part.get_payload(decode=True).decode().replace("\r\n", "\n")


def a_reply(letter, text, **options):
    quoted = "".join(f"> {line}\n" for line in text_of(letter).splitlines())
    thread = {
        "In_Reply_To": letter["Message-ID"],
        "References": f"{letter['References'] or ''} {letter['Message-ID']}",
    }
    body = f"{text}\n\nOn Monday, Shop <help@shop.example.com> wrote:\n{quoted}"
    return a_mail(body, **{"subject": str(letter["Subject"]), **thread, **options})
