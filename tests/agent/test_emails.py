import pytest

from agent.emails import same_email


@pytest.mark.parametrize("one, other", [(" Ann@Example.COM", "ann@example.com"), ("JÖRG@a.de", "jörg@a.de")])
def test_case_and_padding_make_no_other_person(one, other):
    assert same_email(one, other)


@pytest.mark.parametrize(
    "one, other",
    [
        ("strauß@a.de", "strauss@a.de"),
        ("\ufb01ona@a.de", "fiona@a.de"),
        ("\u017fam@a.de", "sam@a.de"),
        ("\u212aim@a.de", "kim@a.de"),
        ("", " "),
    ],
)
def test_letters_that_only_fold_alike_are_different_people(one, other):
    assert not same_email(one, other)
