"""The focus: what a conversation is about, so that "it" and "the large" mean something.

Flows declare what they put in it and what they take from it. The dialogue only carries it.
"""

from collections.abc import Mapping
from typing import Any, NotRequired, TypedDict

from agent.wording import Text

SUBJECT = "subject"  # the topic that an answer from the articles leaves

MAX_TOPICS = 12
MAX_WORDS = 60
MAX_WORD_LENGTH = 80


class Topic(TypedDict):
    value: Any  # small, plain data for the flows that take this topic
    words: list[str]  # what a customer may call it
    label: NotRequired[Text]  # a line in the summary for whoever takes over


Focus = dict[str, Topic]  # by name, the latest last


def refocused(focus: Focus, changes: Mapping[str, Topic | None]) -> Focus:
    """The focus with these topics as its latest. None removes one."""
    kept = [(name, topic) for name, topic in focus.items() if name not in changes]
    new = [(name, _bounded(topic)) for name, topic in changes.items() if topic]
    return dict([*kept, *new][-MAX_TOPICS:])


def _bounded(topic: Topic) -> Topic:
    words = dict.fromkeys(word[:MAX_WORD_LENGTH] for word in topic["words"] if word)
    return topic | {"words": list(words)[:MAX_WORDS]}
