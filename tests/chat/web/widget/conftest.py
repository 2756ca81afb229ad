import time

import jwt
import pytest


@pytest.fixture
def sign(settings):
    settings.STILLHERE_IDENTITY_SECRET = secret = "s" * 32
    return lambda email, lasts=60: jwt.encode({"email": email, "exp": time.time() + lasts}, secret)
