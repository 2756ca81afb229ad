from functools import cache

import pytest

from agent.understanding.encoder import Encoder
from agent.understanding.model import ModelUnderstander
from config import ports as configured
from tests.agent.cast import a_shop
from tests.agent.scripted import Bilingual, a_good_model
from tests.agent.talk import Customer, Operator
from tests.model_server import ModelServer

encode_once = cache(Encoder._encode)


@pytest.fixture(scope="module", autouse=True)
def remembered_vectors(request):
    """The dialogues say the same things again and again, and encoding them is a quarter of their time."""
    with pytest.MonkeyPatch.context() as patch:
        if request.path.name != "test_encoder.py":
            patch.setattr(Encoder, "_encode", encode_once)
        yield


@pytest.fixture
def shop():
    return a_shop()


@pytest.fixture
def customer(shop):
    return Customer(shop)


@pytest.fixture
def operator(customer):
    return Operator(customer)


@pytest.fixture(scope="session")
def good_model():
    with ModelServer(a_good_model) as server:
        yield server.model()


@pytest.fixture(params=["en-local", "zh-local", "en-model", "zh-model"])
def ann(request, shop, good_model):
    language, understander = request.param.split("-")
    ports = {"model": good_model, "understander": ModelUnderstander(good_model, configured.understander())}
    ann = Bilingual(shop, **(ports if understander == "model" else {}))
    ann.language = language
    return ann
