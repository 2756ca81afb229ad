import pytest

from agent.ports.memory import InMemoryMemory

MY_NAME = "my name is Wenbing | 我叫王文兵"
WHO_AM_I = "what's my name? | 我叫啥？"
NAME = "Wenbing | 王文兵"
NOT_TOLD = "haven't told me | 还没有告诉过我"


def test_a_name_and_a_liking_are_recalled(ann):
    ann.says(MY_NAME, "I like Python | 我喜欢 Python", WHO_AM_I)
    assert ann.heard(NAME)

    assert "Python" in ann.says("what is my hobby? | 我的爱好是什么？")


def test_the_next_conversation_knows_the_name_and_another_browser_does_not(ann):
    ann.says(MY_NAME)
    later, stranger = ann.elsewhere(), ann.elsewhere(memory=InMemoryMemory())

    later.says("hello | 你好")
    stranger.says("where is 1043? | 1043到哪了？", "ann@example.com", WHO_AM_I)

    assert later.heard(NAME)
    assert stranger.heard(NOT_TOLD)


def test_what_is_known_is_listed_with_visits_and_past_cases(ann):
    ann.reaches_the_confirmation()
    ann.says("never mind | 算了", MY_NAME)
    later = ann.elsewhere()

    later.says("what do you know about me? | 你知道我什么？")

    for known in (NAME, "English | 中文", "Conversations with me: 2 | 2 段对话", "1042"):
        assert later.heard(known)


def test_forget_me_erases_the_memory_and_the_window(ann):
    ann.says(MY_NAME, "forget me | 忘记我")

    assert ann.ports.memory.read() == {}
    assert ann.half(NAME) not in str(ann.saved)
    ann.says(WHO_AM_I)
    assert ann.heard(NOT_TOLD)


@pytest.mark.slow
def test_a_name_given_at_turn_1_is_known_at_turn_500_and_the_state_has_not_grown(customer):
    def size_after(turns):
        for turn in turns:
            customer.says(f"I like jazz from {1500 + turn}")
        return len(str(customer.saved)) + len(str(customer.ports.memory.read()))

    customer.says("我叫王文兵")
    early, late = size_after(range(2, 100)), size_after(range(100, 500))

    assert customer.says("我叫啥？") == "您叫王文兵。"
    assert "jazz" in customer.saved["summary"]
    assert late < 1.5 * early  # the window fills and empties
