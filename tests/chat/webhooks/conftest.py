import pytest

from chat.webhooks import schedule, sending
from tests.chat.webhooks.receiver import SECRET, Receiver


@pytest.fixture
def receiver(settings):
    with Receiver() as running:
        settings.STILLHERE_WEBHOOK_URLS, settings.STILLHERE_WEBHOOK_SECRET = [running.url], SECRET
        yield running


@pytest.fixture
def deliver(transactional_db):
    """What the scheduler and a worker do together, without the queue between them."""

    def run():
        while leases := schedule.lease_due():
            for delivery, lease in leases:
                sending.attempt(delivery, lease)

    return run
