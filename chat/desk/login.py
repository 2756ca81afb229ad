"""The operators' sign-in form, which slows guessing. STILLHERE_RATE_LIMITS does not lift this."""

from collections import Counter
from datetime import timedelta
from typing import Any
from uuid import uuid4

from django.core.exceptions import ValidationError
from django.db.models.functions import Now
from django.utils.translation import gettext as _
from unfold.forms import AuthenticationForm

from chat.models import Attempt, digest

MINUTES = 15
# The tightest is for one name from one address, so that a stranger cannot easily lock an operator out.
FAILURES = {"{name} from {address}": 5, "from {address}": 30, "as {name}": 100}


class ThrottledLogin(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        who = {"name": self.cleaned_data.get("username"), "address": self.request.META.get("REMOTE_ADDR")}
        limits = {digest(f"login:{subject.format_map(who)}"): most for subject, most in FAILURES.items()}
        # Counted before it is checked, so that guesses which arrive together see each other.
        key = uuid4().hex
        Attempt.objects.bulk_create(Attempt(subject=subject, key=key) for subject in limits)
        recent = Attempt.objects.filter(subject__in=limits, at__gt=Now() - timedelta(minutes=MINUTES))
        tries = Counter(recent.values_list("subject", flat=True))
        if any(tries[subject] > most for subject, most in limits.items()):
            recent.filter(key=key).delete()
            raise ValidationError(
                _("Too many failed attempts. Try again in %(minutes)d minutes.") % {"minutes": MINUTES}
            )
        cleaned: dict[str, Any] = super().clean()
        recent.filter(key=key).delete()
        return cleaned
