"""Values as people type them.

`spot_*` finds a value in any message, so it is strict. `read_*` takes the answer to a question about
that value, so it is lenient.
"""

from agent.understanding.values.addresses import read_address, spot_address
from agent.understanding.values.amounts import Amount, find_amounts, read_amount, spot_amount
from agent.understanding.values.codes import read_code
from agent.understanding.values.dates import spot_date
from agent.understanding.values.emails import read_email, spot_email
from agent.understanding.values.orders import read_order, spot_named_order, spot_order, spot_orders
from agent.understanding.values.reasons import read_reason, spot_reason

__all__ = [
    "Amount",
    "find_amounts",
    "read_address",
    "read_amount",
    "read_code",
    "read_email",
    "read_order",
    "read_reason",
    "spot_address",
    "spot_amount",
    "spot_date",
    "spot_email",
    "spot_named_order",
    "spot_order",
    "spot_orders",
    "spot_reason",
]
