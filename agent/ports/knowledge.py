from typing import Protocol, TypedDict

from agent.wording import Language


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
