"""The flows that the settings install."""

from functools import cache

from django.conf import settings

from agent.flows import Flows


@cache
def flows(*, staff: bool = False) -> Flows:
    return Flows.load(settings.STILLHERE_FLOWS, staff=staff)
