"""The guidance that is in force."""

from django.conf import settings

from chat.desk.aids.models import Guidance

MAX_GUIDANCE = 4000


def in_force() -> str:
    """What is saved in the console wins."""
    saved = Guidance.objects.order_by("-pk").values_list("text", flat=True).first()
    return settings.STILLHERE_GUIDANCE if saved is None else saved
