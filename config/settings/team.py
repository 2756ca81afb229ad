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

STILLHERE_HOURS = env.str("STILLHERE_HOURS", "")
# A customer whom nobody has answered by then is told when to expect it, and asked for an email.
STILLHERE_UNANSWERED_SECONDS = env.float("STILLHERE_UNANSWERED_SECONDS", 180)

# What sends a conversation's replies, for each channel but the web. See `chat.desk.channels`.
STILLHERE_CHANNELS = {"email": "chat.desk.mail.outgoing.send"}
