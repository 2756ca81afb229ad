import pytest

from agent.understanding.model import ModelUnderstander
from config import ports as configured
from tests.agent.talk import Customer
from tests.model_server import ModelServer, word_for_word


@pytest.fixture
def server():
    with ModelServer(word_for_word) as running:
        yield running


@pytest.fixture
def drafts():
    return []


@pytest.fixture
def ann(server, shop, drafts):
    """She is signed in, and a model both reads her messages and words the replies."""
    model = server.model()
    understander = ModelUnderstander(model, configured.understander())
    ports = {"understander": understander, "model": model, "voice": True, "stream": drafts.append}
    return Customer(shop, signed_email="ann@example.com", **ports)
