from django.dispatch import Signal

# Sent with `key` (of the effect) and `refund` (agent.ports.shop.Refund), inside the transaction that
# marks it paid, so that the customer's notice commits with the mark.
refund_paid = Signal()
article_saved = Signal()  # request: an operator has saved one in the admin
