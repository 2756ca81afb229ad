import secrets
import shutil

import pytest
from django.core.signals import setting_changed
from django.dispatch import receiver
from hypothesis import settings
from playwright.sync_api import sync_playwright

from config.ports import for_shop
from tests.orders import Orders
from tests.stack import Stack
from tests.tidying import quick_tidying  # noqa: F401

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")

NO_CALLS_HOME = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@receiver(setting_changed)
def forget_ports(**kwargs):
    """They are built from the settings once, so one test's settings would become the next one's."""
    for_shop.cache_clear()


@pytest.fixture(scope="session")
def stack():
    """The whole product with its demo shop and two workers. A test that kills a part waits for it."""
    env = {"STILLHERE_RATE_LIMITS": "off", "STILLHERE_IDENTITY_SECRET": secrets.token_urlsafe(32)}
    with Stack(env) as running:
        yield running


@pytest.fixture(scope="session")
def stack_orders(stack):
    return Orders(stack)


@pytest.fixture(scope="module")
def browser(processes):
    """Chromium, for one module at a time.

    While Playwright is open its event loop occupies the main thread, where the ORM and `asyncio.run` then
    refuse to work. So browser tests reach the product as its users do, and keep to modules of their own.
    """
    on_path = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=on_path, args=NO_CALLS_HOME)
        yield chromium
        chromium.close()
