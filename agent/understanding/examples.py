"""The messages from which the local understander learns each intent."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Protocol

FLOWS = Path(__file__).parent.parent / "flows"
OTHER_INTENTS = Path(__file__).parent / "intents"


class HasExamples(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def examples(self) -> Sequence[str]: ...


def beside(file: str | Path) -> list[str]:
    """The examples.txt next to a flow's `__file__`."""
    return read(Path(file).with_name("examples.txt"))


def read(file: Path) -> list[str]:
    """One message on each line. "# " starts a comment, so that "#1042 is late" is a message."""
    lines = (line.strip() for line in file.read_text("utf-8-sig").splitlines())
    return [line for line in lines if line and line != "#" and not line.startswith("# ")]


def of_flows() -> dict[str, list[str]]:
    return {file.parent.name: read(file) for file in sorted(FLOWS.glob("*/examples.txt"))}


def shipped() -> dict[str, list[str]]:
    return of_flows() | {file.stem: read(file) for file in sorted(OTHER_INTENTS.glob("*.txt"))}


def for_flows(flows: Iterable[HasExamples]) -> dict[str, list[str]]:
    """A shipped flow that is not installed is learnt all the same, so as not to be taken for another."""
    return shipped() | {flow.name: list(flow.examples) for flow in flows if flow.examples}
