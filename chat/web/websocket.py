"""A socket takes messages in, and delivers events by `seq`. It fills any gap from PostgreSQL."""

import asyncio
import json
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit
from uuid import UUID

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django import db
from django.conf import settings
from django.http.request import split_domain_port, validate_host
from pydantic import ValidationError

from chat.encryption import Unreadable
from chat.realtime import news
from chat.realtime.hub import hub, in_thread
from chat.runtime import transcript
from chat.web import access, errors, limits, messages
from chat.web.attachments.contents import BadFile

MAX_UNSENT_CHANGES = 8  # older ones are dropped, which leaves a gap to fill


class ChatSocket(AsyncWebsocketConsumer):
    """One tab's connection to one conversation."""

    seq = 0  # of the last event sent
    busy: bool | None = None
    passing: list[str] | None = None  # the latest draft or progress
    behind = False  # so it must read from PostgreSQL
    pump: asyncio.Task[None] | None = None

    async def dispatch(self, message: Any) -> None:
        # Channels would first visit a thread to close old connections, which `in_thread` never leaves.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        scope: Any = self.scope
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        after = parse_qs(scope["query_string"].decode("latin-1")).get("after", ["0"])[0]
        self.conversation: UUID = scope["url_route"]["kwargs"]["id"]
        self.address: str = (scope.get("client") or [""])[0]
        # A browser cannot set a socket's headers, and an address gets logged. It can offer subprotocols.
        offered = dict(part.partition(".")[::2] for part in scope.get("subprotocols", []))
        token = access.bearer(headers.get("authorization", "")) or unquote(offered.get("bearer", ""))
        allowed = False
        if is_our_origin(headers) and after.isascii() and after.isdigit() and len(after) < 10:
            with suppress(db.Error):
                allowed = await in_thread(access.owns, self.conversation, token, scope["session"])
        if not allowed:
            await self.close()
            return
        await self.accept("stillhere" if "stillhere" in offered else None)
        self.seq, self.changed = int(after), asyncio.Event()
        self.changes: list[news.Change] = []
        # Watch first and read second, so that nothing can fall between the two.
        hub.watch(self.conversation, self)
        self.fall_behind()
        self.pump = asyncio.create_task(self.deliver())

    async def disconnect(self, code: int) -> None:
        if self.pump:
            hub.leave(self.conversation, self)
            self.pump.cancel()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if text_data is None:
            return await self.send_frame("error", detail="Frames must be JSON text, not binary.")
        try:
            frame = json.loads(text_data)
        except (ValueError, RecursionError):
            return await self.send_frame("error", detail="The frame is not valid JSON.")
        match frame:
            case {"type": "message"}:
                return await self.take_message(frame)
            case {"type": "ping"}:
                return await self.send_frame("pong")
        return await self.send_frame(
            "error", detail='A frame is an object whose type is "message" or "ping".'
        )

    async def take_message(self, frame: dict[str, Any]) -> None:
        client_id = frame.get("client_id")
        which = {"client_id": client_id[: limits.MAX_CLIENT_ID]} if isinstance(client_id, str) else {}
        try:
            message = messages.NewMessage.model_validate(frame)
            seq = await in_thread(messages.accept, self.conversation, message, self.address)
        except ValidationError as error:
            await self.send_frame("error", detail=errors.describe(error.errors()), **which)
        except (BadFile, Unreadable, limits.Closed) as error:
            await self.send_frame("error", detail=str(error), **which)
        except limits.TooFast as error:
            await self.send_frame("error", detail=str(error), retry_after=error.retry_after, **which)
        except db.Error:
            await self.send_frame(
                "error", detail=errors.DATABASE_DOWN, retry_after=errors.RETRY_SECONDS, **which
            )
        else:
            await self.send_frame("ack", seq=seq, **which)

    def hear(self, heard: news.News) -> None:
        if isinstance(heard, dict):
            self.passing, self.changes = None, [*self.changes, heard][-MAX_UNSENT_CHANGES:]
        else:
            self.passing = ["draft", heard] if isinstance(heard, str) else heard
        self.changed.set()

    def fall_behind(self) -> None:
        self.behind = True
        self.changed.set()

    async def deliver(self) -> None:
        """The only sender of events, so they leave in order. A slow client holds up nobody else."""
        with suppress(OSError, RuntimeError):  # the client has gone
            while await self.changed.wait():
                self.changed.clear()
                try:
                    await self.catch_up()
                except db.Error:
                    pass  # after an outage, the hub's check notices what is missing
                except Unreadable as error:
                    await self.send_frame("error", detail=str(error))
                if self.passing:
                    (type, text), self.passing = self.passing, None
                    await self.send_frame(type, text=text)

    async def catch_up(self) -> None:
        while self.changes:
            change = self.changes.pop(0)
            self.behind |= change["seq"] - len(change["events"]) > self.seq
            if not self.behind and change["seq"] >= self.seq:
                await self.send_events(change["events"])
                await self.send_status(change["busy"])
        more, self.behind = self.behind, False
        while more:
            busy, events, more = await in_thread(stored_since, self.conversation, self.seq)
            await self.send_events(events)
            await self.send_status(busy or more)

    async def send_events(self, events: list[dict[str, Any]]) -> None:
        for event in events:
            if event["seq"] > self.seq:
                await self.send_frame("event", event=event)
                self.seq = event["seq"]
            if event["data"].get("erased"):
                await self.send_status(False)  # it ends a catch-up
                await self.close()
                return
        if transcript.would_be_emailed(events):
            await in_thread(transcript.note_seen, self.conversation, self.seq)

    async def send_status(self, busy: bool) -> None:
        if busy != self.busy:
            self.busy = busy
            await self.send_frame("status", busy=busy)

    async def send_frame(self, type: str, **fields: Any) -> None:
        await self.send(json.dumps({"type": type, **fields}))


def stored_since(conversation: UUID, seq: int) -> tuple[bool, list[dict[str, Any]], bool]:
    busy = any(is_busy for *_, is_busy in transcript.standing([conversation]))
    return busy, *transcript.events_after(conversation, seq)


def is_our_origin(headers: dict[str, str]) -> bool:
    """Browsers always send an Origin. Other clients need not, as nobody can trick them into connecting."""
    origin = headers.get("origin")
    if origin is None or origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    with suppress(ValueError):
        parts = urlsplit(origin)
        return parts.netloc == headers.get("host") and validate_host(
            split_domain_port(parts.netloc)[0], settings.ALLOWED_HOSTS
        )
    return False


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()
