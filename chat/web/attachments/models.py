from typing import Any
from uuid import uuid4

from django.db import models

from chat.encryption import EncryptedField
from chat.files import store
from chat.models import Conversation


class Attachment(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="attachments")
    name = EncryptedField()
    type = models.CharField(max_length=20)
    size = models.PositiveIntegerField()
    file = models.FileField(upload_to="attachments/%Y/%m/%d")  # sealed with the key ring
    sent = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = []
        indexes = [models.Index(fields=["created_at"], condition=models.Q(sent=False), name="unsent_files")]

    def __str__(self) -> str:
        return str(self.id)

    def read(self) -> bytes:
        return store.read(str(self.file.name))

    def as_json(self) -> dict[str, Any]:
        url = f"/api/v1/conversations/{self.conversation_id}/attachments/{self.id}"
        return {"id": str(self.id), "name": self.name, "type": self.type, "size": self.size, "url": url}
