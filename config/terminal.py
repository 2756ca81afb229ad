"""What `chat` does around the agent, cut down to one customer and one SQLite file."""

import sqlite3
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any
from uuid import uuid4

from langgraph.checkpoint.sqlite import SqliteSaver

from agent.assistant import Assistant
from agent.ports.knowledge import NoKnowledge
from agent.ports.ledger import InMemoryLedger
from agent.ports.memory import InMemoryMemory
from agent.text import clean
from chat.runtime.checkpoints import Serializer
from chat.runtime.flows import flows
from config import ports
from shop.backends.sample import sample_shop

NOTHING_WAITS = "Nothing is waiting for an operator."


class Terminal:
    def __init__(self, database: sqlite3.Connection) -> None:
        self.database, self.serde = database, Serializer()
        database.execute("CREATE TABLE IF NOT EXISTS kept (name TEXT PRIMARY KEY, type TEXT, value BLOB)")
        self.saver = SqliteSaver(database, serde=self.serde)
        stand_ins = {"shop": sample_shop(), "ledger": InMemoryLedger(), "memory": InMemoryMemory()}
        durable: dict[str, Any] = {name: SavedPort(self, name, port) for name, port in stand_ins.items()}
        shared = replace(ports.for_shop(), knowledge=NoKnowledge(), mail=None, **durable)
        self.assistant = Assistant("terminal", flows(), self.saver, shared)

    def take(self, line: str) -> str:
        given: dict[str, Any] = {"kind": "message", "text": clean(line)}
        if line in ("/approve", "/reject"):
            refs = self.assistant.dialogue.get_state(self.assistant.config).values.get("cases", [])
            cases = [self.assistant.thread(ref).read() for ref in refs]
            if not (case := next((case for case in cases if case.status == "awaiting_approval"), None)):
                return NOTHING_WAITS
            given = {"kind": "decision", "case": case.ref, "question": case.question}
            given |= {"approved": line == "/approve", "amount": None, "note": ""}
        self.keep("input", {"id": uuid4().hex, **given})
        return self.go_on()

    def go_on(self) -> str:
        """Offer the last input. A turn that was cut short is finished, and one that was not is told again."""
        messages = self.assistant.turn(given).messages if (given := self.kept("input")) else []
        return "\n".join(line for message in messages for line in lines_of(message))

    def keep(self, name: str, value: Any) -> None:
        with self.saver.cursor() as cursor:
            cursor.execute("REPLACE INTO kept VALUES (?, ?, ?)", [name, *self.serde.dumps_typed(value)])

    def kept(self, name: str) -> Any:
        row = self.database.execute("SELECT type, value FROM kept WHERE name = ?", [name]).fetchone()
        return row and self.serde.loads_typed(row)


class SavedPort:
    """An in-memory port whose contents are written to the file after each call."""

    def __init__(self, terminal: Terminal, name: str, port: object) -> None:
        self._terminal, self._name, self._port = terminal, name, port
        vars(port).update(terminal.kept(name) or {})

    def __getattr__(self, method: str) -> Callable[..., Any]:
        function = getattr(self._port, method)

        def call(*args: Any, **kwargs: Any) -> Any:
            answer = function(*args, **kwargs)
            contents = {
                name: value for name, value in vars(self._port).items() if isinstance(value, dict | list)
            }
            self._terminal.keep(self._name, contents)
            return answer

        return call


def lines_of(message: dict[str, Any]) -> Iterator[str]:
    yield message["text"]
    card = message.get("card", {})
    for row in [*card.get("rows", []), *([card["total"]] if card.get("total") else [])]:
        yield "    " + "  ".join(map(str, row.values() if isinstance(row, dict) else row))
    for number, option in enumerate(message.get("picker", {}).get("options", []), 1):
        yield f"    {number}. {option['label']}  {option.get('detail', '')}"
    if choices := message.get("choices"):
        yield "    " + "  ".join(f"[{choice}]" for choice in choices)
