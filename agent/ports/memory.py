from copy import deepcopy
from typing import Protocol, TypedDict

from agent.wording import Language, Text


class Profile(TypedDict, total=False):
    facts: dict[str, str]  # by topic
    language: Language
    visits: int
    last_visit: str  # the conversation that was counted last
    cases: dict[str, Text]  # how the latest ones ended, by id


class Memory(Protocol):
    """What is remembered about this customer, across their conversations."""

    def read(self) -> Profile: ...

    def write(self, profile: Profile) -> None: ...

    def erase(self) -> None: ...


class InMemoryMemory:
    def __init__(self) -> None:
        self.profile = Profile()

    def read(self) -> Profile:
        return deepcopy(self.profile)

    def write(self, profile: Profile) -> None:
        self.profile = deepcopy(profile)

    def erase(self) -> None:
        self.profile = Profile()
