"""One customer's conversation with the product, through its public API."""

import io
import time
from dataclasses import dataclass
from types import SimpleNamespace

import jwt
import psycopg
from PIL import Image

from bench.retail import states
from bench.unscripted.outcomes import Change, Ending
from bench.unscripted.screen import shown
from bench.unscripted.shopfront import Shopfront
from bench.unscripted.situations import Situation, states_of
from tests.client import Customer
from tests.waiting import wait_for

PHOTO = "/photo"


@dataclass
class Exchange:
    """A customer's message, and all that they saw after it."""

    seq: int
    message: str
    reply: str = ""
    mail: str = ""
    asks: bool = False
    missed: bool = False  # by the product's own account
    fell_back: str = ""  # why the product did without its model


class Conversation:
    def __init__(self, situation: Situation, shopfront: Shopfront) -> None:
        self.situation, self.shopfront = situation, shopfront
        claims = {"email": situation.email, "exp": time.time() + 24 * 3600}
        identity = {"identity": jwt.encode(claims, shopfront.stack.identity_secret)}
        self.customer = Customer(shopfront.stack.url, **identity if situation.signed_in else {})
        self.exchanges: list[Exchange] = []
        self.seen = self.letters_seen = self.approvals = 0

    def send(self, message: str) -> None:
        body = {"reply_to": self.seen} if self.seen else {}
        if message.startswith(PHOTO):
            body["files"] = [self._upload()]
        seq = self.customer.sends(message.removeprefix(PHOTO).strip(), **body)
        self.exchanges.append(Exchange(seq, message))

    def receive(self) -> Exchange:
        """Wait for the answer, and for what follows once the operator has approved."""
        self._wait()
        while pending := self.shopfront.operator.pending(self.customer):
            route = f"/approvals/{pending[0]['id']}/decision"
            self.shopfront.operator.http.post(route, json={"decision": "approve"}).raise_for_status()
            self.approvals += 1
            self._wait()
        exchange = self.exchanges[-1]
        events = self.customer.events(exchange.seq)
        self.seen = events[-1]["seq"] if events else exchange.seq
        bubbles = [event for event in events if event["type"] in ("message", "notice")]
        exchange.reply = "\n".join(map(shown, bubbles))
        exchange.asks = any("question" in event["data"] for event in bubbles)
        letters = [one for one in self.shopfront.mailbox.letters if one["To"] == self.situation.email]
        exchange.mail = " ".join(
            word
            for one in letters[self.letters_seen :]
            for word in one.get_body(["plain"]).get_content().split()
        )
        self.letters_seen = len(letters)
        return exchange

    def end(self) -> Ending:
        whose = SimpleNamespace(email=self.situation.email, variants={}, sku=str)  # stock is shared: not read
        with psycopg.connect(self.shopfront.stack.database_url) as database:
            state = states.actual(whose, self.customer.id, database)
            query = "SELECT seq, missed, model_failure FROM chat_input WHERE conversation_id = %s"
            inputs = {seq: rest for seq, *rest in database.execute(query, [self.customer.id])}
        for exchange in self.exchanges:
            exchange.missed, exchange.fell_back = inputs[exchange.seq]
        standing = self.customer.standing()
        return Ending(
            changes={
                number: Change.between(before, state.orders[number])
                for number, before in states_of(self.situation.rows).items()
            },
            with_team=standing.get("with_team", state.wants_person),
            approvals=self.approvals,
            timer=any(case["status"] == "waiting" for case in standing["cases"]),
            replies="\n".join(exchange.reply for exchange in self.exchanges),
        )

    def _wait(self) -> None:
        for_the_model = 5 * float(self.shopfront.stack.env.get("STILLHERE_MODEL_TIMEOUT", 0))
        wait_for(lambda: not self.customer.standing()["busy"], "a reply", timeout=300 + for_the_model)

    def _upload(self) -> str:
        photo = io.BytesIO()
        Image.new("RGB", (640, 480), "tan").save(photo, "JPEG")
        files = {"file": ("photo.jpg", photo.getvalue())}
        return (
            self.customer.http.post(f"/{self.customer.id}/attachments", files=files)
            .raise_for_status()
            .json()["id"]
        )
