"""The chat's look, and the other sites that show it."""

from .environment import env

STILLHERE_COLOUR = env.str("STILLHERE_COLOUR", "")
STILLHERE_LOGO = env.str("STILLHERE_LOGO", "")
STILLHERE_GREETING = env.str("STILLHERE_GREETING", "")
STILLHERE_WIDGET_ORIGINS = [origin.rstrip("/") for origin in env.list("STILLHERE_WIDGET_ORIGINS", default=[])]
