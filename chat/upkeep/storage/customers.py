"""Which conversations are one customer's."""

from contextlib import suppress
from dataclasses import dataclass, field
from uuid import UUID

from django.db.models import Q
from django.utils.translation import gettext as _

from agent.emails import canonical_email
from chat.models import Case, Contact, Conversation, digest
from chat.upkeep.storage.mentions import Mention, conversations_with
from chat.web import access


class NoSuchCustomer(Exception):
    def __init__(self) -> None:
        super().__init__(_("Nothing is stored under that email address or conversation id."))


@dataclass
class Customer:
    """One person, as an export or an erasure finds them."""

    email: str = ""  # empty when a conversation's id was given
    conversations: list[Conversation] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # what could not be searched

    def others_in(self, conversation: Conversation) -> set[str]:
        """The other emails that were signed for there, or proved by an order."""
        known = [conversation.identity, *(case.details for case in conversation.cases.all())]
        emails = {canonical_email(each.get("email", "")) for each in known}
        if conversation.began_elsewhere:
            emails |= set(Contact.objects.filter(conversation=conversation).values_list("address", flat=True))
        return emails - {"", self.email} if self.email else set()

    def shares(self, conversation: Conversation) -> bool:
        return bool((self.email and conversation.staff) or self.others_in(conversation))

    def is_signed_in(self, conversation: Conversation) -> bool:
        return bool(self.email) and conversation.identity.get("email") == self.email


def find(who: str) -> Customer:
    """`who` is an email address, or the id of one of their conversations."""
    customer, named = Customer(), Q(pk__in=[])
    if access.is_email(who):
        customer.email = canonical_email(who)
        proved = Case.objects.filter(digests__contains=[digest(customer.email)]).values("conversation")
        written = conversations_with(Mention(customer.email), customer.problems)
        named = Q(memory=access.memory_of(customer.email)) | Q(pk__in=proved) | Q(pk__in=written)
    with suppress(ValueError):
        named = Q(pk=UUID(who.strip()))
    stored = Conversation.objects.filter(erased=False).prefetch_related("cases")
    found = list(stored.filter(named))
    # And the rest from the same browser, but for those that are someone else's.
    beside = stored.filter(memory__in=[each.memory for each in found if not customer.shares(each)])
    found += [each for each in beside if each not in found and not customer.shares(each)]
    customer.conversations = sorted(found, key=lambda conversation: conversation.created_at)
    return customer
