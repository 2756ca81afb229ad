import pytest
from django.core.exceptions import ImproperlyConfigured

from chat.upkeep.storage import keys
from config.home import new_key
from tests.chat.in_process import Customer, refunds
from tests.chat.upkeep.storage.looking import attach, run
from tests.chat.web.attachments.samples import PDF


def test_after_a_rotation_the_new_key_alone_opens_everything(customer, operator, settings):
    archived = Customer()
    archived.says("my name is Bo")
    customer.says("my name is Ada")
    upload = attach(customer)
    customer.requests_refund("1042")
    run("archive")

    assert "2 files" in run("rotate_keys")
    settings.STILLHERE_KEYS = settings.STILLHERE_KEY_FILE.read_text().split()[:1]
    settings.STILLHERE_KEY_FILE = None

    keys.check()
    operator.approves(customer)
    customer.waits()
    assert customer.says("what's my name?") == "Your name is Ada."
    assert archived.says("what's my name?") == "Your name is Bo."
    assert (refunds(), customer.http.get(upload).content) == ([("1042", "129.00")], PDF)


def test_a_ring_without_a_key_that_is_still_needed_is_refused(settings):
    old, new = settings.STILLHERE_KEY_FILE.read_text().split(), new_key()
    keys.check()
    settings.STILLHERE_KEY_FILE, settings.STILLHERE_KEYS = None, [new, *old]
    keys.check()

    for ring in ([new], old, [new_key()]):
        settings.STILLHERE_KEYS = ring
        with pytest.raises(ImproperlyConfigured, match="not in the key ring"):
            keys.check()
