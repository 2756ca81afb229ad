from hypothesis import given
from hypothesis import strategies as st

from shop.knowledge.passages import PASSAGE_SIZE, split


def test_a_passage_knows_the_headings_above_it():
    body = "Intro.\n\n## Abroad\n\n### Japan\n\nTen days.\n\nBy air.\n\n## Home\n\n```\n# no heading\n```"

    assert split(body) == [
        ("", "Intro."),
        ("Abroad / Japan", "Ten days.\n\nBy air."),
        ("Home", "```\n# no heading\n```"),
    ]


def test_a_long_paragraph_is_cut_between_sentences():
    for sentence in ("It costs $5.50 to send. ", "寄回商品的邮费由您承担。"):
        passages = split(sentence * 100)

        assert len(passages) > 1 and all(text.endswith(sentence.strip()) for _, text in passages)


def test_every_part_of_a_long_table_has_its_head():
    head = "| Country | Days |\n|---|---|\n"
    passages = split(head + "| Somewhere | 5 |\n" * 200)

    assert len(passages) > 1 and all(text.startswith(head) for _, text in passages)


def test_an_article_of_nothing_but_a_heading_can_still_be_found():
    assert split("# Closed today") == [("", "# Closed today")]


@given(st.lists(st.tuples(st.sampled_from(["word ", "字", "x", "End. ", "\n", "\n\n"]), st.integers(1, 600))))
def test_no_text_is_lost_and_no_passage_is_long(runs):
    body = "".join(piece * times for piece, times in runs[:8])
    texts = [text for _, text in split(body)]

    assert "".join("".join(texts).split()) == "".join(body.split())
    assert all(len(text.encode()) <= 3 * PASSAGE_SIZE for text in texts)
