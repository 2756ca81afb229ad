import pytest

from tests.browser.chat_page import ChatPage
from tests.browser.console_page import HIRE, Console
from tests.browser.wire import Wire

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def new_browser(browser, stack):
    """Makes browsers that share no cookie. A script's error or a breach of the CSP fails the test."""
    contexts, faults = [], []

    def make(**options):
        context = browser.new_context(**{"locale": "en-US", **options})
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        contexts.append(context)
        return context

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_browser):
    return new_browser().new_page()


@pytest.fixture
def chat(page, stack):
    return ChatPage(page, stack.url)


@pytest.fixture
def wire(page):
    """Ask for it before `chat`, so that it is in place when the page connects."""
    return Wire(page)


@pytest.fixture
def phone(new_browser):
    return new_browser(**PHONE).new_page()


@pytest.fixture(scope="session")
def team(stack):
    stack.run("shell", "-c", HIRE)


@pytest.fixture
def console(new_browser, stack, team):
    """Signs in "mia", an agent, or "sam", a supervisor, in a browser of their own."""
    return lambda username, **options: Console(new_browser(**options).new_page(), stack.url, username)
