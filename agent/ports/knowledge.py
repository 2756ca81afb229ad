from typing import NamedTuple, Protocol, TypedDict

from agent.wording import Language, Text


class Passage(TypedDict):
    title: str
    text: str  # Markdown
    url: str  # where a customer reads the whole article


class Knowledge(Protocol):
    def search(self, question: str, language: Language) -> list[Passage]:
        """Up to three passages that bear on the question, best first. None rather than a poor one."""


class NoKnowledge:
    def search(self, question: str, language: Language) -> list[Passage]:
        return []


class Rule(NamedTuple):
    """One of the owner's rules, as an article can quote it."""

    label: Text
    value: Text
