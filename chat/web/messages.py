"""What a customer may send as a message, over the API and the websocket alike."""

from typing import Annotated
from uuid import UUID

from pydantic import BaseModel, BeforeValidator, Field, ValidationInfo, field_validator

from agent.text import clean
from chat.runtime import inbox
from chat.web import limits

MAX_SEQ = 2**31 - 1

CleanText = Annotated[str, BeforeValidator(lambda value: clean(value) if isinstance(value, str) else value)]
FieldName = Annotated[str, Field(pattern=r"^\w{1,60}$")]
Entered = Annotated[CleanText, Field(min_length=1, max_length=limits.MAX_ENTRY)]


class NewMessage(BaseModel):
    client_id: CleanText = Field(min_length=1, max_length=limits.MAX_CLIENT_ID)
    files: list[UUID] = Field([], max_length=limits.MAX_FILES, description="The ids of uploaded files")
    values: dict[FieldName, Entered] = Field(
        {}, max_length=limits.MAX_FIELDS, description="Typed into a form, and sent in place of a text"
    )
    text: CleanText = Field("", validate_default=True, description="It may be empty when there are files")
    reply_to: int | None = Field(None, ge=0, le=MAX_SEQ)

    @field_validator("text")
    @classmethod
    def is_sayable(cls, text: str, given: ValidationInfo) -> str:
        if len(text) > limits.MAX_TEXT:
            raise ValueError(f"is too long: the limit is {limits.MAX_TEXT:,} characters")
        if given.data.get("values") and (text or given.data.get("files")):
            raise ValueError("and files cannot go with values")
        if not text.strip() and given.data.get("files") == [] and given.data.get("values") == {}:
            raise ValueError("is empty")
        return text


def accept(conversation_id: UUID, message: NewMessage, address: str = "") -> int:
    return inbox.accept_message(conversation_id, inbox.Message(**dict(message), address=address))
