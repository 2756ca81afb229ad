from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agent.flows.flow import Flow


class UnknownFlow(LookupError):
    pass


class Flows:
    """The installed flows. Iterating gives the newest version of each that this audience can start."""

    def __init__(self, flows: Iterable["Flow"], *, staff: bool = False) -> None:
        self.staff = staff
        self.versions = {(flow.name, flow.version): flow for flow in flows}
        theirs = [flow for flow in self.versions.values() if flow.for_staff == staff]
        self.newest = {flow.name: flow for flow in sorted(theirs, key=lambda flow: flow.version)}

    @classmethod
    def load(cls, modules: Iterable[str], *, staff: bool = False) -> "Flows":
        """From modules that each define `FLOW`."""
        return cls((import_module(module).FLOW for module in modules), staff=staff)

    def __iter__(self) -> Iterator["Flow"]:
        return iter(self.newest.values())

    def pinned(self, name: str, version: int) -> "Flow":
        if (name, version) not in self.versions:
            raise UnknownFlow(f"Version {version} of the flow {name!r} is not installed")
        return self.versions[name, version]
