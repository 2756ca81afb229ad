"""Finding cases by order, email or id."""

import re
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from chat.models import Case, digest

HELP = _("An order number, an email address, or the id of a case or conversation")


def id_starts_with(field: str, term: str) -> Q:
    digits = term.replace("-", "").removeprefix("wf").removeprefix("chat")
    if not re.fullmatch("[0-9a-fA-F]{8,32}", digits):
        return Q(pk__in=[])
    return Q(**{f"{field}__range": (UUID(digits.ljust(32, "0")), UUID(digits.ljust(32, "f")))})


def cases_matching(term: str) -> QuerySet[Case]:
    bare = term.lstrip("#")
    about = Q(digests__overlap=[digest(bare), digest(f"#{bare}")])
    return Case.objects.filter(about | id_starts_with("id", term) | id_starts_with("conversation__id", term))
