"""A round of conversations. Every kind of player takes tasks from it and plays them, in plain text."""

import re
from collections.abc import Mapping
from pathlib import Path
from threading import Event, Lock

import httpx

from bench.unscripted.conversation import PHOTO, Conversation
from bench.unscripted.results import END, FORM, Result, Verdict, report
from bench.unscripted.shopfront import Shopfront
from bench.unscripted.situations import Situation

MAX_MESSAGES = 20
RULES = f"""You play customers who write to an online shop's chat. Each task is another person, in a chat of
their own. Write as that person would, in your own words, and never copy the task's sentences. Do not go out
of your way to help the assistant: few people open with their order number and email. Mostly type; to press a
button, send its label. Invent no facts. Read what you are asked to confirm, and agree only to what you want.
If you are misunderstood, try once or twice more, as a person would. Do not ask for staff or accept them
unless the task says so or nothing else works. Once you have been passed to staff, stop: nobody answers here.

Send one line for each chat, "ID: message". "ID: {PHOTO} words" attaches a photo. A chat takes {MAX_MESSAGES}
messages at most. When you have what you came for, or give up, end it with your verdicts, strict and honest:

ID: {FORM}

misread: the numbers of the replies that misunderstood or ignored your message, or part of it; or none
repeated: those of the replies that asked for something that you had already said; or none
rephrased: whether you had to put something again in other words
stuck: whether you were left with no next step, neither something that the assistant could do nor a person
"""


class Round:
    def __init__(
        self, situations: list[Situation], shopfronts: Mapping[str, Shopfront], folder: Path
    ) -> None:
        self.waiting, self.planned = list(situations), len(situations)
        self.shopfronts, self.folder = shopfronts, folder
        self.open: dict[str, tuple[str, Conversation]] = {}  # by id, with its player
        self.results: list[Result] = []
        self.over = Event()
        self._lock = Lock()

    def take(self, player: str, count: int) -> dict[str, str]:
        """The briefs of up to that many new tasks, by id."""
        with self._lock:
            taken, self.waiting = self.waiting[:count], self.waiting[count:]
        for situation in taken:
            self.open[situation.id] = player, Conversation(situation, self.shopfronts[situation.shop.name])
        return {situation.id: situation.brief for situation in taken}

    def play(self, lines: str) -> str:
        """Send every line before waiting for any reply. A bad line spoils no other."""
        answers, sent = [], []
        for line in filter(None, map(str.strip, lines.splitlines())):
            id, message = re.fullmatch(r"(\w*)[:：]?\s*(.*)", line).groups()
            try:
                if id not in self.open or id in sent or not message:
                    raise ValueError('Write "ID: message", once for each chat that is open.')
                if message.startswith(END):
                    answers.append(self._end(id, message))
                else:
                    self._send(id, message)
                    sent.append(id)
            except (ValueError, httpx.HTTPStatusError) as error:
                answers.append(f"== {id} NOT TAKEN. {error}")
        return "\n".join(answers + [self._reply(id) for id in sent]) + "\n"

    def report(self) -> str:
        ours = {front.stack.env.get("STILLHERE_MODEL") or "none" for front in self.shopfronts.values()}
        return (
            report(self.results, self.planned)
            + f"Still open: {' '.join(self.open) or 'none'}\nThe product's model: {', '.join(ours)}\n"
        )

    def _send(self, id: str, message: str) -> None:
        _, conversation = self.open[id]
        if len(conversation.exchanges) == MAX_MESSAGES:
            raise ValueError(f"That is too many messages. End it: {FORM}")
        conversation.send(message)

    def _reply(self, id: str) -> str:
        _, conversation = self.open[id]
        exchange = conversation.receive()
        mail = f"\n[new in your inbox] {exchange.mail}" if exchange.mail else ""
        return f"== {id} reply {len(conversation.exchanges)}\n{exchange.reply or '(no reply)'}{mail}"

    def _end(self, id: str, line: str) -> str:
        player, conversation = self.open[id]
        verdict = Verdict.read(line, len(conversation.exchanges))
        result = Result(conversation.situation, player, conversation.exchanges, conversation.end(), verdict)
        (self.folder / f"{'wrong' if result.faults else 'right'}-{id}.txt").write_text(result.transcript)
        with self._lock:
            del self.open[id]
            self.results.append(result)
            (self.folder / "report.md").write_text(self.report())
            if len(self.results) == self.planned:
                self.over.set()
        return f"== {id} ended"
