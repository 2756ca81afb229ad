import pytest

from agent.addresses import missing_parts, split_address


def old(country, region="X"):
    return {"street": "1", "unit": "", "city": "A", "region": region, "postcode": "1", "country": country}


@pytest.mark.parametrize(
    ("country", "text", "parts"),
    [
        (
            "US",
            "12345 Elm Road, Apt 2, New York, NY 10001",
            ["12345 Elm Road", "Apt 2", "New York", "NY", "10001", "US"],
        ),
        ("US", "9 elm street austin texas 73301", ["9 elm street", "", "austin", "TX", "73301", "US"]),
        ("US", "10 High Street, Leeds, ls1 4ap, UK", ["10 High Street", "", "Leeds", "", "LS1 4AP", "GB"]),
        ("DE", "Hauptstraße 5, 10115 Berlin", ["Hauptstraße 5", "", "Berlin", "", "10115", "DE"]),
        (
            "CN",
            "浙江省杭州市西湖区文三路1号 310000",
            ["西湖区文三路1号", "", "杭州市", "浙江省", "310000", "CN"],
        ),
    ],
)
def test_an_address_in_its_parts(country, text, parts):
    assert list(split_address(text, old(country)).values()) == parts


def test_only_the_parts_that_the_old_one_has_are_missed():
    new = split_address("9 Elm Road, Springfield", old("US"))

    assert (missing_parts(new, old("US")), missing_parts(new, old("US", ""))) == (
        ["region", "postcode"],
        ["postcode"],
    )
