"""The chat on other sites."""

import re

from django.core.exceptions import ImproperlyConfigured

from .environment import env

STILLHERE_COLOUR = env.str("STILLHERE_COLOUR", "")
STILLHERE_WIDGET_ORIGINS = [origin.rstrip("/") for origin in env.list("STILLHERE_WIDGET_ORIGINS", default=[])]

if not re.fullmatch(r"(#[0-9a-fA-F]{6})?", STILLHERE_COLOUR):
    raise ImproperlyConfigured("STILLHERE_COLOUR must be a colour like #0f766e.")
# They go into a header as they are.
for _origin in STILLHERE_WIDGET_ORIGINS:
    if not re.fullmatch(r"https?://(\*\.)?[A-Za-z0-9.-]+(:([0-9]+|\*))?", _origin):
        raise ImproperlyConfigured(
            "STILLHERE_WIDGET_ORIGINS must be like https://example.com,https://*.example.com, with no paths."
        )
