from collections.abc import Mapping
from typing import Protocol


class AttemptCounter(Protocol):
    """Counts tries at a secret over the last hour, across conversations."""

    def exhausted(self, limits: Mapping[str, int]) -> bool:
        """Whether any of these subjects has had its limit of tries."""

    def count(self, key: str, subjects: list[str]) -> None:
        """One try against each subject. The same key counts once."""


class InMemoryAttemptCounter:
    def __init__(self) -> None:
        self.tries: dict[str, list[str]] = {}

    def exhausted(self, limits: Mapping[str, int]) -> bool:
        return any(
            sum(subject in tried for tried in self.tries.values()) >= limit
            for subject, limit in limits.items()
        )

    def count(self, key: str, subjects: list[str]) -> None:
        self.tries[key] = subjects
