import pytest

from shop.backends.builtin import BuiltinShop
from tests.shop.imports.files import Owner


@pytest.fixture
def owner(db, tmp_path):
    return Owner(tmp_path)


@pytest.fixture
def shop(db):
    return BuiltinShop()
