import random
from hashlib import sha256

import pytest

from chat.encryption import compression


@pytest.mark.parametrize(
    ("plain", "how"),
    [
        (b"", compression.AS_IS),
        (random.Random(1).randbytes(1000), compression.AS_IS),
        (b"completed_steps " * 20, compression.WITH_DICTIONARY),
        (b"completed_steps " * 20_000, compression.ALONE),
    ],
    ids=["empty", "noise", "short", "long"],
)
def test_what_is_packed_comes_back_and_grows_by_a_byte_at_most(plain, how):
    packed = compression.pack(plain)

    assert (packed[:1], compression.unpack(packed)) == (how, plain)
    assert len(packed) <= len(plain) + 1


def test_the_dictionary_that_stored_rows_need_has_not_changed():
    assert (
        sha256(compression.DICTIONARY.as_bytes()).hexdigest().startswith("bf77c77c6c13bccc44bbad2a1b1a2e93")
    )
