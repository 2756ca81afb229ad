"""Who is calling the API: a customer or an operator, by token or by session."""

from dataclasses import dataclass
from uuid import UUID

from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest
from ninja.errors import HttpError
from ninja.security import HttpBearer
from ninja.utils import check_csrf

from chat.models import Conversation
from chat.web import access

READ_ANY = "chat.view_conversation"


@dataclass(frozen=True)
class Caller:
    """Whoever made a request, and what they may reach."""

    request: HttpRequest
    token: str

    @property
    def is_browser(self) -> bool:
        cookies = self.request.COOKIES
        return not self.token and (
            settings.SESSION_COOKIE_NAME in cookies or settings.CSRF_COOKIE_NAME in cookies
        )

    @property
    def customer(self) -> access.Customer | None:
        """None for a client that holds neither cookies nor a pass."""
        if self.is_browser:
            access.visitor_of(self.request.session)
        elif not self.token:
            return None
        return access.customer_with(self.token, self.request.session)

    @property
    def operator(self) -> User | None:
        if self.token:
            return access.operator_with(self.token)
        user = self.request.user
        return user if isinstance(user, User) and user.is_active and user.is_staff else None

    def own(self, conversation: str, *, or_permission: str = "") -> UUID:
        """Someone else's conversation looks just like one that is not there."""
        missing = HttpError(404, "There is no such conversation.")
        try:
            key = UUID(conversation)
        except ValueError:
            raise missing from None
        if access.owns(key, self.token, self.request.session):
            return key
        if or_permission and (operator := self.operator) and operator.has_perm(or_permission):
            found = Conversation.objects.filter(pk=key).first()
            if found and not access.is_hidden_from(operator, found):
                return key
        raise missing

    def permitted(self, *any_of: str) -> User:
        operator = self.operator
        if operator is None:
            raise HttpError(401, "This needs an operator's token or session.")
        if not any(map(operator.has_perm, any_of)):
            raise HttpError(403, f"This needs the permission {any_of[0]}.")
        return operator


class TokenOrSession(HttpBearer):
    def __call__(self, request: HttpRequest) -> Caller:
        return self.authenticate(request, access.bearer(request.headers.get("Authorization", "")))

    def authenticate(self, request: HttpRequest, token: str) -> Caller:
        caller = Caller(request, token)
        if caller.is_browser and check_csrf(request):
            raise HttpError(403, "The CSRF check failed. Send the csrftoken cookie's value as X-CSRFToken.")
        return caller


class Request(HttpRequest):
    auth: Caller
