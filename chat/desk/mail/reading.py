"""From a mail's bytes to its parts. Nothing that it links to is fetched."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.parser import BytesHeaderParser
from email.utils import getaddresses
from hashlib import sha256
from typing import Any

from bs4 import BeautifulSoup, UnicodeDammit
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from markdownify import MarkdownConverter

from agent.emails import canonical_email
from agent.text import clean

MAX_BYTES = 40 * 2**20  # what providers allow, and a third more for base64
MAX_BODY = 500_000  # characters, with all its markup and quotes
MAX_SUBJECT, MAX_REFERENCES = 200, 20
LOGO_BYTES = 30_000  # a smaller image inside the text is a signature's
MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")
# What mail programs write when they mean the larger set.
CHARSETS = {"gb2312": "gb18030", "gbk": "gb18030", "iso-8859-1": "cp1252", "ks_c_5601-1987": "cp949"}


@dataclass
class Incoming:
    id: str
    senders: list[str]  # the one to answer first
    subject: str
    references: list[str]  # the one that it answers last
    automatic: str  # "bounce", "reply" or "list", if no person wrote it to us
    name: str = ""  # the sender's, as their mail program gives it
    text: str = ""
    forwarded: str = ""  # of mails that are attached
    files: list[tuple[str, bytes]] = field(default_factory=list)
    problem: str = ""  # why it could not be read


def read(raw: bytes) -> Incoming:
    """It never raises: whatever cannot be read is a `problem`."""
    raw = raw.removeprefix(b"\xef\xbb\xbf")
    headers = BytesHeaderParser().parsebytes(raw[: 2**20])  # the lenient policy, which takes any header
    ids = [
        MESSAGE_ID.findall(str(headers.get(name, ""))) for name in ("Message-ID", "References", "In-Reply-To")
    ]
    mail = Incoming(
        id=next(iter(ids[0]), f"<{sha256(raw).hexdigest()}@no-id.invalid>"),
        senders=[*_addresses(headers, "Reply-To"), *_addresses(headers, "From")],
        subject="",
        references=[*(one for one in ids[1] if one not in ids[2]), *ids[2]][-MAX_REFERENCES:],
        automatic=_automatic(headers),
    )
    try:
        message: Any = message_from_bytes(
            raw if len(raw) <= MAX_BYTES else raw[: 2**20], policy=policy.default
        )
        mail.subject = " ".join(clean(str(message["Subject"] or "")).split())[:MAX_SUBJECT]
        if len(raw) > MAX_BYTES:
            raise ValueError(f"it has {len(raw) / 2**20:.0f} MB, and the limit is {MAX_BYTES // 2**20}")
        if message.get_content_type() in ("multipart/encrypted", "application/pkcs7-mime"):
            raise ValueError("it is encrypted")
        if message.get_content_maintype() == "multipart" and not message.is_multipart():
            raise ValueError("its parts are damaged")
        mail.text = _text_of(message)
        with suppress(Exception):  # a name that cannot be read is no loss
            mail.name = message["From"].addresses[0].display_name
        _take_attachments(mail, message)
    except ValueError as error:
        mail.problem = str(error)[:200]
    except Exception as error:  # the parsers fail in many ways of their own
        mail.problem = f"it is damaged ({type(error).__name__})"
    return mail


def _addresses(headers: Any, name: str) -> list[str]:
    for _, address in getaddresses([" ".join(str(headers.get(name, "")).split())])[:1]:
        try:
            validate_email(address)
            return [canonical_email(address)] if '"' not in address else []
        except ValidationError:
            pass
    return []


def _automatic(headers: Any) -> str:
    def value(name: str) -> str:
        return str(headers.get(name, "")).partition(";")[0].strip().lower()

    if value("Return-Path") == "<>" and value("Auto-Submitted") == "auto-replied":
        return "reply" if headers.get_content_type() != "multipart/report" else "bounce"
    is_report = headers.get_param("report-type") == "delivery-status"
    if (
        is_report
        or value("Return-Path") == "<>"
        or re.search(r"\b(mailer-daemon|postmaster@)", value("From"))
    ):
        return "bounce"
    if any(name.lower().startswith("list-") for name in headers) or value("Precedence") in (
        "bulk",
        "list",
        "junk",
    ):
        return "list"
    is_marked = value("Auto-Submitted") not in ("", "no") or value("Precedence") == "auto_reply"
    is_a_receipt = headers.get_content_type() == "multipart/report"
    return "reply" if is_marked or is_a_receipt or value("X-Autoreply") or value("X-Autorespond") else ""


def _text_of(message: EmailMessage) -> str:
    """Of the plain part, unless that is empty."""
    texts = (_decoded(part) for kind in ("plain", "html") if (part := message.get_body([kind])))
    return next((text for text in texts if text.strip()), "")


def _decoded(part: Any) -> str:
    declared, content = part.get_content_charset(), part.get_payload(decode=True)
    known = [CHARSETS.get(declared, declared)] if declared else []
    text = UnicodeDammit(content, known, user_encodings=["utf-8"]).unicode_markup or ""
    if len(text) > MAX_BODY:
        raise ValueError(f"its text has over {MAX_BODY:,} characters")
    if part.get_content_subtype() == "html":
        text = _from_html(text)
    elif part.get_param("format") == "flowed":
        text = re.sub(r"(?m)^(?!>|-- \r?$)(.* )\r?\n(?!>)", r"\1", text)
    return clean(text.replace("\r\n", "\n").replace("\xa0", " "))


def _from_html(html: str) -> str:
    """Quotes become lines that begin with >, as in plain mail."""
    page = BeautifulSoup(html, "html.parser")
    for hidden in page.select(
        'head, script, style, [hidden], [style*="display:none"], [style*="display: none"]'
    ):
        hidden.extract()
    kept = ["blockquote", "br", "div", "li", "p"]
    for cell in page.select("td, tr, h1, h2, h3"):
        cell.name = "div"
    plain: dict[str, Any] = {"escape_asterisks": False, "escape_underscores": False, "bullets": "-"}
    return str(MarkdownConverter(convert=kept, **plain).convert_soup(page))


def _take_attachments(mail: Incoming, part: Any) -> None:
    kind = part.get_content_maintype()
    if part.get_content_type() == "message/rfc822":
        inner = part.get_content()
        mail.forwarded += f"\n\n{clean(str(inner['Subject'] or ''))}\n{_text_of(inner)}"
    elif kind == "multipart":
        for each in part.iter_parts():
            _take_attachments(mail, each)
    elif (
        kind not in ("text", "message") or part.is_attachment()
    ) and "signature" not in part.get_content_subtype():
        content = part.get_payload(decode=True) or b""
        if not (part["Content-ID"] and not part.is_attachment() and len(content) < LOGO_BYTES):
            mail.files.append((part.get_filename() or "", content))
