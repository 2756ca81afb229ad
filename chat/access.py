"""Who is asking, and what is theirs."""

from typing import Any
from uuid import UUID, uuid4

import jwt
from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.sessions.backends.base import SessionBase
from django.db.models import Q

from agent.text import clean
from chat.models import ApiToken, Conversation, digest
from chat.models.secrets import new_token, token_hash

VISITOR = "visitor"
MAX_EMAIL, MAX_NAME = 254, 200


class BadIdentity(Exception):
    pass


def bearer(authorization: str) -> str:
    scheme, _, token = authorization.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def owns(conversation: UUID, token: str, session: SessionBase) -> bool:
    """A token speaks for itself: beside one, the session is not looked at."""
    if token:
        owner = Q(token_hash=token_hash(token))
    elif visitor := session.get(VISITOR):
        owner = Q(visitor=visitor)
    else:
        return False
    return Conversation.objects.filter(owner, pk=conversation).exists()


def operator_with(token: str) -> User | None:
    tokens = ApiToken.objects.filter(
        hash=token_hash(token), operator__is_active=True, operator__is_staff=True
    )
    found = tokens.select_related("operator").first()
    return found.operator if found else None


def visitor_of(session: SessionBase) -> str:
    return str(session.setdefault(VISITOR, uuid4().hex))


def open_conversation(
    *, visitor: str = "", language: str = "", identity: str | None = None
) -> tuple[Conversation, str]:
    """The conversation, and its token."""
    signed = verify(identity) if identity is not None else {}
    token = new_token()
    conversation = Conversation.objects.create(
        visitor=visitor,
        token_hash=token_hash(token),
        identity=signed,
        # Only a signed email leads to a memory. One that is merely typed proves nothing.
        memory=memory_of(signed["email"]) if signed else visitor or uuid4().hex,
        language=language,
    )
    return conversation, token


def memory_of(email: str) -> str:
    return digest(f"memory:{email}")


def verify(identity: str) -> dict[str, Any]:
    if not settings.STILLHERE_IDENTITY_SECRET:
        raise BadIdentity("Identities cannot be checked, because STILLHERE_IDENTITY_SECRET is not set.")
    try:
        claims = jwt.decode(
            identity,
            settings.STILLHERE_IDENTITY_SECRET,
            algorithms=["HS256"],
            options={
                "require": ["exp", "email"],
                "verify_aud": False,
                "verify_iat": False,
                "verify_sub": False,
            },
        )
    except jwt.InvalidTokenError as error:
        raise BadIdentity(f"The identity token is not valid: {error}") from None
    email, name = claims["email"], claims.get("name") or ""
    if not isinstance(email, str) or "@" not in email or len(email) > MAX_EMAIL or clean(email) != email:
        raise BadIdentity("The identity token's email is not an email address.")
    return {"email": email.strip().lower(), "name": clean(str(name))[:MAX_NAME]}
