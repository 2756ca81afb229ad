import pytest

from chat.desk.webhooks import attempts, schedule
from tests.chat.desk.webhooks.receiver import SECRET, Receiver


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
                attempts.attempt(delivery, lease)

    return run
