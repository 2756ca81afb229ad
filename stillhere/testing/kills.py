"""Kills a turn on both sides of each save, and between each effect and its record."""

import re
from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer

from agent.ports.ledger import InMemoryLedger

T = TypeVar("T")


class Killed(BaseException):
    """Not an Exception, so that no step can catch it and go on."""


class Killer:
    """Kills once at each point that an input's turn reaches, and has the turn run again."""

    def __init__(self) -> None:
        self.kills = 0
        self._passed: set[Hashable] = set()
        self._is_dead = False

    def survive(self, turn: Callable[[], T]) -> T:
        self._passed = set()
        while True:
            self._is_dead = False
            try:
                return turn()
            except Killed:
                self.kills += 1

    def around(self, point: Hashable, save: Callable[[], T]) -> T:
        self.reach((point, "before"))
        saved = save()
        self.reach((point, "after"))
        return saved

    def reach(self, point: Hashable) -> None:
        # LangGraph saves from other threads, which a real kill would take too.
        if self._is_dead or point not in self._passed:
            self._passed |= set() if self._is_dead else {point}
            self._is_dead = True
            raise Killed


class MortalSaver(InMemorySaver):
    """A point is named by its thread and step, since a checkpoint that was never saved gets a new id."""

    def __init__(self, killer: Killer, serde: JsonPlusSerializer) -> None:
        super().__init__(serde=serde)
        self.killer = killer
        self._steps: dict[Hashable, int] = {}

    def put(
        self, config: RunnableConfig, checkpoint: Any, metadata: Any, new_versions: Any
    ) -> RunnableConfig:
        step = metadata.get("step", 0)

        def save() -> RunnableConfig:
            self._steps[_thread(config)] = step
            return InMemorySaver.put(self, config, checkpoint, metadata, new_versions)

        return self.killer.around((_thread(config), step), save)

    def put_writes(
        self, config: RunnableConfig, writes: Sequence[tuple[str, Any]], task_id: str, task_path: str = ""
    ) -> None:
        # A step that was resumed saves twice: the answer that it got, and then what it did with it.
        written = frozenset(channel for channel, _ in writes)
        point = (_thread(config), self._steps.get(_thread(config)), task_path, written)
        self.killer.around(point, lambda: InMemorySaver.put_writes(self, config, writes, task_id, task_path))


def _thread(config: RunnableConfig) -> Hashable:
    """Without the ids in a subgraph's namespace, which are new if its parent was not saved."""
    where = config["configurable"]
    return where["thread_id"], re.sub(":[^|]*", "", where.get("checkpoint_ns", ""))


class MortalLedger(InMemoryLedger):
    """So each effect is called twice with one key."""

    def __init__(self, killer: Killer) -> None:
        super().__init__()
        self.killer = killer

    def once(self, case: str, name: str, facts: dict[str, Any], act: Callable[[str], T]) -> T:
        return super().once(case, name, facts, lambda key: self.killer.around(key, lambda: act(key)))
