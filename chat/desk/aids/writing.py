"""A worker writes whatever aids a conversation lacks, once the team has to do with it."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from io import BytesIO
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string
from PIL import Image, ImageOps

from agent.wording import localise
from chat.desk import timers
from chat.desk.aids import guidance
from chat.desk.aids.models import Aid
from chat.desk.models import Timer
from chat.models import Approval, Conversation, Event
from chat.runtime import hooks
from chat.runtime.transcript import Transcript

MESSAGES = 30  # the latest
TRANSLATED_AT_ONCE = 8
PHOTOS = 4
LONGEST_SIDE = 1024
LANGUAGES = {"en": "English", "zh": "Simplified Chinese"}


def ask_for(conversation: Conversation, **kwargs: Any) -> None:
    if settings.STILLHERE_MODEL and not conversation.staff:
        timers.start(Timer.Kind.AID, timedelta(0), conversation=conversation)


def note_request(approval: Approval, **kwargs: Any) -> None:
    ask_for(approval.conversation)


def note_message(written: Transcript, **kwargs: Any) -> None:
    if written.conversation.with_team:
        ask_for(written.conversation)


def write(timer: Timer) -> None:
    """What the model fails at is left out. The operator has the transcript, and can ask again."""
    from agent.understanding.completion import ModelFailed  # it loads LangChain

    conversation, ports = timer.conversation, import_string(settings.STILLHERE_PORTS)()
    events = list(conversation.events.filter(type="message").order_by("-seq")[:MESSAGES])[::-1]
    done = set(conversation.aids.values_list("kind", "of"))
    outer = hooks.running.set(conversation.pk)
    try:
        for writer in (_briefing, _translations, _photos) if ports.model and events else ():
            with suppress(ModelFailed):
                for kind, of, text in writer(conversation, events, done, ports):
                    _keep(conversation, kind, of, text)
    finally:
        hooks.running.reset(outer)


Done = set[tuple[str, str]]
Written = Iterator[tuple[str, str, str]]


def _briefing(conversation: Conversation, events: list[Event], done: Done, ports: Any) -> Written:
    from agent.answers.briefing import brief

    theirs = [event for event in events if event.author == "customer"]
    if not (conversation.with_team and theirs) or (Aid.Kind.SUMMARY, of := str(theirs[-1].seq)) in done:
        return
    cases = [
        {"status": case.status, **localise({key: case.details.get(key) for key in ("title", "order")}, "en")}
        for case in conversation.cases.order_by("opened_seq")[:20]
    ]
    question = " ".join(event.text for event in theirs[-2:])
    articles = ports.knowledge.search(question, Transcript(conversation).language)
    said: Any = [{"author": event.author, "text": event.text} for event in events]
    summary, reply = brief(
        ports.model, said, cases, articles, language=_language(), guidance=guidance.in_force()
    )
    yield Aid.Kind.SUGGESTION, of, reply
    yield Aid.Kind.SUMMARY, of, summary


def _translations(conversation: Conversation, events: list[Event], done: Done, ports: Any) -> Written:
    from agent.answers.briefing import translate
    from agent.understanding.language import is_foreign, language_of

    def is_unreadable(event: Event) -> bool:
        language = event.data.get("tongue") or language_of(event.text) or settings.STILLHERE_TEAM_LANGUAGE
        return is_foreign(event.text) or language != settings.STILLHERE_TEAM_LANGUAGE

    wanted = [
        one for one in events if (Aid.Kind.TRANSLATION, str(one.seq)) not in done and is_unreadable(one)
    ]
    for at in range(0, len(wanted), TRANSLATED_AT_ONCE):
        some = {str(event.seq): event.text for event in wanted[at : at + TRANSLATED_AT_ONCE]}
        for seq, text in translate(ports.model, some, _language()).items():
            yield Aid.Kind.TRANSLATION, seq, text


def _photos(conversation: Conversation, events: list[Event], done: Done, ports: Any) -> Written:
    from agent.answers.briefing import describe

    sent = conversation.attachments.filter(sent=True, type__startswith="image/").order_by("-created_at")
    # Only of a claim about goods: the documents of a credit application are nobody else's to see.
    is_wanted = settings.STILLHERE_MODEL_PHOTOS and not conversation.cases.filter(flow="credit").exists()
    for photo in sent[:PHOTOS] if is_wanted else ():
        if (Aid.Kind.PHOTO, str(photo.pk)) not in done:
            yield Aid.Kind.PHOTO, str(photo.pk), describe(ports.model, _small(photo.read()), _language())


def _small(content: bytes) -> bytes:
    """Upright, and without its EXIF, which may say where the customer lives."""
    with Image.open(BytesIO(content)) as image:
        image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        ImageOps.exif_transpose(image).convert("RGB").save(jpeg := BytesIO(), "JPEG")
    return jpeg.getvalue()


def _keep(conversation: Conversation, kind: str, of: str, text: str) -> None:
    with transaction.atomic():  # an erasure holds this row, and nothing may be written after one
        if Conversation.objects.select_for_update(no_key=True).filter(pk=conversation.pk, erased=False):
            Aid.objects.update_or_create(conversation=conversation, kind=kind, of=of, defaults={"text": text})


def _language() -> str:
    return LANGUAGES[settings.STILLHERE_TEAM_LANGUAGE]
