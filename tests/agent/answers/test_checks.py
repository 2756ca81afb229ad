import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from agent.answers.checks import presentable
from agent.answers.material import Material
from agent.understanding.completion import ModelFailed

ARTICLE = "Above $1,200.00, write to help@shop.example or see https://shop.example/returns."
MATERIAL = Material(None, list, "en", passages=[{"title": "Returns", "text": ARTICLE, "url": "/help/1"}])
PIECES = [*"[]()<>!\\:/. \n`*", "a", "href=", "http://", "evil", ".com", "[1]", "@", "javascript:", "www."]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("See [this](https://evil.example)", "See this"),
        ("See ![this](//evil.example/pixel.png)", "See this"),
        ("See <a href='/logout'>this</a>", "See this"),
        ("请看https://evil.example/a。", "请看。"),
        ("See https://shop.example/returns.evil.example", "See"),
        ("Write to help@evil.example", "Write to"),
        ("See https://shop.example/returns.", "See https://shop.example/returns."),
        ("Write to help@shop.example, e.g. today", "Write to help@shop.example, e.g. today"),
        ("1. Over $1200\n2. After 45 days", "1. Over $1200\n2. After 45 days"),
    ],
)
def test_only_the_addresses_and_figures_of_the_sources_and_the_question_survive(written, shown):
    assert presentable(written, MATERIAL, "after 45 days?") == shown


@pytest.mark.parametrize("written", ["Above $120", "超过１２０元"])
def test_a_figure_of_the_models_own_spoils_the_answer(written):
    with pytest.raises(ModelFailed):
        presentable(written, MATERIAL, "")


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_no_markdown_of_a_models_renders_as_a_link_or_an_image(written):
    html = MarkdownIt("commonmark", {"html": False}).render(presentable(written, MATERIAL, "1"))

    assert "<a " not in html and "<img" not in html and "evil.com" not in html
