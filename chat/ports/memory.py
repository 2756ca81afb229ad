from base64 import b64decode, b64encode

from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.store.postgres import PostgresStore

from agent.ports.memory import Profile
from chat.encryption import seal, unseal

KEY = "profile"


class StoredMemory:
    """Long-term memory in LangGraph's store, which has no encryption of its own."""

    def __init__(self, saver: PostgresSaver, whose: str) -> None:
        # On the turn's own connection: a worker that has lost the lock cannot write here either.
        self.store = PostgresStore(saver.conn)
        self.store.lock = saver.lock
        self.namespace = ("customers", whose)

    def read(self) -> Profile:
        item = self.store.get(self.namespace, KEY)
        profile: Profile = unseal(b64decode(item.value["sealed"])) if item else Profile()
        return profile

    def write(self, profile: Profile) -> None:
        self.store.put(self.namespace, KEY, {"sealed": b64encode(seal(profile)).decode()})

    def erase(self) -> None:
        self.store.delete(self.namespace, KEY)
