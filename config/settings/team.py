"""The operators: their sessions, and the timers of what waits for them."""

from .environment import env

STILLHERE_OPERATOR_HOURS = env.float("STILLHERE_OPERATOR_HOURS", 12)
STILLHERE_TEAM_LANGUAGE = env.str("STILLHERE_TEAM_LANGUAGE", "en")

# From the moment an approval is requested. 0 is never.
STILLHERE_REMIND_HOURS = env.float("STILLHERE_REMIND_HOURS", 4)
STILLHERE_ESCALATE_HOURS = env.float("STILLHERE_ESCALATE_HOURS", 24)
STILLHERE_EXPIRE_HOURS = env.float("STILLHERE_EXPIRE_HOURS", 720)

# A customer who has not seen an outcome by then is taken to have left.
STILLHERE_UNSEEN_SECONDS = env.float("STILLHERE_UNSEEN_SECONDS", 60)
