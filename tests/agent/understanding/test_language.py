import pytest

from agent.understanding.language import language_of

SAID = {
    "en": [
        "where is my order",
        "refund",
        "my name is 王文兵",
        "Yes, go ahead",
        "the blue one",
        "I want to return 陶瓷马克杯",
        "No, don't",
        "可以用英文吗？",
    ],
    "zh": [
        "我喜欢 Python",
        "确认",
        "订单1042",
        "我要退 Wireless Noise Cancelling Headphones",
        "MacBook Pro 多少钱",
        "hello 在吗",
        "can you speak Chinese?",
    ],
    None: [
        "1042",
        "ann@my.example.com",
        "#W2378156",
        "ok",
        "Chinese",
        "👍",
        "Desk Lamp (white)",
        "12 Elm Street, Leeds",
        "",
    ],
}


@pytest.mark.parametrize(("text", "language"), [(text, key) for key, texts in SAID.items() for text in texts])
def test_language(text, language):
    assert language_of(text) == language
