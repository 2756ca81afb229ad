"""The tables of conversations, cases and effects."""

from chat.models.cases import Approval, Case, Enquiry
from chat.models.conversations import WEB, Contact, Conversation, Event, Input
from chat.models.files import Litter
from chat.models.ledger import Claim, Effect
from chat.models.secrets import ApiToken, Attempt, DigestKey, digest

__all__ = [
    "WEB",
    "ApiToken",
    "Approval",
    "Attempt",
    "Case",
    "Claim",
    "Contact",
    "Conversation",
    "DigestKey",
    "Effect",
    "Enquiry",
    "Event",
    "Input",
    "Litter",
    "digest",
]
