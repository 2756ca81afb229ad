"""Django signals for whatever builds on a conversation, such as webhooks.

Each is sent once, inside the transaction that makes it true. So a receiver writes a row and does no more.
"""

from django.dispatch import Signal

approval_requested = Signal()  # approval
approval_decided = Signal()  # approval; also when it is withdrawn or expires
case_finished = Signal()  # case; also when it has failed
person_wanted = Signal()  # conversation
enquiry_answered = Signal()  # enquiry
turn_published = Signal()  # written, turn; a receiver may add an event to `written`

# Twice a second in the scheduler, outside any transaction. A receiver must be quick.
tick = Signal()
slow_tick = Signal()  # the same, once a minute

# With `email`. A receiver returns a dict of what else the installation holds about that customer.
exporting = Signal()
