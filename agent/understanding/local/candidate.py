from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from agent.understanding.commands import Command

REQUESTS = {"action", "look-up", "advice", "replace"}  # the kinds that start a flow


@dataclass(frozen=True)
class Candidate:
    """One way to read a message, with the evidence for it."""

    kind: str  # the ranker has weights for each kind, and none for any flow
    commands: Sequence[Command]
    labels: Sequence[str] = ()  # the classifier's labels that say this
    near: Sequence[str] = ()  # those that it is often mistaken for
    evidence: Mapping[str, float] = field(default_factory=dict)
    about: str = ""  # the flow or the value, where a kind has several
