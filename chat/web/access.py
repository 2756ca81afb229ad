"""Who is asking, and what is theirs."""

import base64
import re
import time
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any
from uuid import UUID, uuid4

import jwt
from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.sessions.backends.base import SessionBase
from django.core import signing
from django.db.models import Q, QuerySet

from agent.emails import canonical_email
from agent.text import clean
from chat.models import ApiToken, Case, Contact, Conversation, digest
from chat.models.secrets import new_token, token_hash

VISITOR, LINKED = "visitor", "linked"  # in the session
ASK_ANALYST = "analyst.ask"
MAX_LINKED = 50
LINK_LASTS, PASS_LASTS = timedelta(days=14), timedelta(hours=12)
CLOCKS_DIFFER = timedelta(minutes=2)
MAX_EMAIL, MAX_NAME = 254, 200


class BadIdentity(Exception):
    pass


def bearer(authorization: str) -> str:
    scheme, _, token = authorization.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


@dataclass(frozen=True)
class Customer:
    """Someone who may have several conversations: a browser, or a user whom the host site has signed for."""

    visitor: str = ""
    identity: dict[str, Any] = field(default_factory=dict)
    linked: list[str] = field(default_factory=list)  # conversations that an emailed link has opened

    @property
    def memory(self) -> str:
        # Only a signed email leads to a memory. One that is merely typed proves nothing.
        return memory_of(self.identity["email"]) if self.identity else self.visitor

    def conversations(self) -> QuerySet[Conversation]:
        if self.identity:
            return Conversation.objects.filter(memory=self.memory)
        started_here = Q(visitor=self.visitor) if self.visitor else Q()
        return Conversation.objects.filter(started_here | Q(pk__in=self.linked, erased=False))


def customer_with(token: str, session: SessionBase) -> Customer | None:
    """A token speaks for itself: beside one, the session is not looked at."""
    if not token:
        return Customer(session.get(VISITOR, ""), linked=session.get(LINKED, []))
    try:
        return Customer(**signing.loads(token, salt="pass", max_age=PASS_LASTS))
    except signing.BadSignature:
        return None


def pass_for(customer: Customer) -> str:
    """Stands in for the session where there are no cookies, as in a frame on another site."""
    return signing.dumps({"visitor": customer.visitor, "identity": customer.identity}, salt="pass")


def owns(conversation: UUID, token: str, session: SessionBase) -> bool:
    customer = customer_with(token, session)
    theirs = (
        customer.conversations() if customer else Conversation.objects.filter(token_hash=token_hash(token))
    )
    return theirs.filter(pk=conversation).exists()


def link_to(conversation: Conversation, email: str) -> str:
    """For an email to this address. It all stands after the #, which reaches no log and no other site."""
    link = f"{settings.STILLHERE_PUBLIC_URL}/#conversation={conversation.pk}"
    if (sole := _sole_email(conversation)) != canonical_email(email):
        return link
    return f"{link}&key={signing.dumps([str(conversation.pk), digest(sole)], salt='link')}"


def follow_link(key: str, session: SessionBase) -> None:
    """Adds that one conversation to the session. A key that is forged or too old does nothing."""
    try:
        id, addressee = signing.loads(key, salt="link", max_age=LINK_LASTS)
    except signing.BadSignature:
        return
    conversation = Conversation.objects.filter(pk=id).first()
    # Checked again, since someone else's order may have come into it after the email left.
    if not conversation or digest(_sole_email(conversation) or "") != addressee or owns(id, "", session):
        return
    if conversation.began_elsewhere:
        Contact.objects.filter(conversation=conversation).update(proved=True)
    elif not conversation.identity:
        # Whoever reads that mailbox need not be who typed its address, so the typist's memory is left behind.
        Conversation.objects.filter(pk=id, memory=conversation.visitor).update(memory=uuid4().hex)
    session[LINKED] = [*session.get(LINKED, []), id][-MAX_LINKED:]


def _sole_email(conversation: Conversation) -> str | None:
    """A signed conversation acts as its user, so no other address may open it, whatever it has proved."""
    if conversation.identity:
        return str(conversation.identity["email"])
    contact = Contact.objects.filter(conversation=conversation).first()
    if conversation.began_elsewhere:  # all that it holds was sent there
        return contact.address if contact else None
    proved = {canonical_email(case.details.get("email", "")) for case in conversation.cases.all()} - {""}
    proved = proved or ({contact.address} if contact and contact.proved else set())
    return proved.pop() if len(proved) == 1 else None


def operator_with(token: str) -> User | None:
    tokens = ApiToken.objects.filter(
        hash=token_hash(token), operator__is_active=True, operator__is_staff=True
    )
    found = tokens.select_related("operator").first()
    return found.operator if found else None


def is_hidden_from(operator: Any, subject: Conversation | Case) -> bool:
    """A conversation with the analyst holds sales figures, which not every operator may see."""
    conversation = subject.conversation if isinstance(subject, Case) else subject
    return conversation.staff and not operator.has_perm(ASK_ANALYST)


def visitor_of(session: SessionBase) -> str:
    return str(session.setdefault(VISITOR, uuid4().hex))


def open_conversation(customer: Customer, language: str = "") -> tuple[Conversation, str]:
    """The conversation, and its token."""
    token = new_token()
    conversation = Conversation.objects.create(
        visitor=customer.visitor,
        token_hash=token_hash(token),
        identity=customer.identity,
        memory=customer.memory or uuid4().hex,
        language=language,
    )
    return conversation, token


def memory_of(email: str) -> str:
    return digest(f"memory:{email}")


def is_email(text: str) -> bool:
    return "@" in text.strip()[1:-1] and len(text) <= MAX_EMAIL and clean(text) == text


def verify(identity: str) -> dict[str, Any]:
    if not settings.STILLHERE_IDENTITY_SECRET:
        raise BadIdentity("Identities cannot be checked, because STILLHERE_IDENTITY_SECRET is not set.")
    signed, _, signature = identity.rpartition(".")
    if re.fullmatch("[0-9a-f]{64}", signature):  # Shopify's Liquid can write it in no other way
        identity = f"{signed}.{base64.urlsafe_b64encode(bytes.fromhex(signature)).decode().rstrip('=')}"
    try:
        claims = jwt.decode(
            identity,
            settings.STILLHERE_IDENTITY_SECRET,
            algorithms=["HS256"],
            leeway=CLOCKS_DIFFER,
            options={
                "require": ["exp", "email"],
                "verify_aud": False,
                "verify_sub": False,
            },
        )
    except (jwt.InvalidTokenError, TypeError, OverflowError) as error:
        raise BadIdentity(f"The identity token is not valid: {error}") from None
    if int(claims["exp"]) <= time.time():  # the leeway is for a token's start alone
        raise BadIdentity("The identity token is not valid: Signature has expired")
    email, name = claims["email"], claims.get("name") or ""
    if not isinstance(email, str) or not is_email(email):
        raise BadIdentity("The identity token's email is not an email address.")
    return {"email": canonical_email(email), "name": clean(str(name))[:MAX_NAME]}
