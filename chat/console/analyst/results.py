from typing import Any
from uuid import UUID

from chat.console.analyst.models import Result


class StoredResults:
    """The analyst's results, which are too large for a checkpoint."""

    def __init__(self, conversation: UUID) -> None:
        self.conversation = conversation

    def put(self, key: str, value: Any) -> None:
        Result.objects.update_or_create(conversation_id=self.conversation, key=key, defaults={"value": value})

    def get(self, key: str) -> Any:
        return (
            Result.objects.filter(conversation=self.conversation, key=key)
            .values_list("value", flat=True)
            .first()
        )
