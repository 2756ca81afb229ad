import pytest

from tests.agent.cast import a_shop
from tests.agent.talk import Customer, Operator


@pytest.fixture
def shop():
    return a_shop()


@pytest.fixture
def customer(shop):
    return Customer(shop)


@pytest.fixture
def operator(customer):
    return Operator(customer)
