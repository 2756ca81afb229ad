"""One shop as a running product, with its mail server and its operator."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from bench.unscripted.situations import Shop, Situation
from tests.client import Operator
from tests.mailbox import Mailbox
from tests.stack import Stack


@dataclass(frozen=True)
class Shopfront:
    stack: Stack
    mailbox: Mailbox
    operator: Operator


@contextmanager
def opened(shop: Shop, situations: list[Situation], settings: dict[str, str]) -> Iterator[Shopfront]:
    orders = [row for situation in situations if situation.shop is shop for row in situation.rows]
    env = {
        **settings,
        "STILLHERE_RATE_LIMITS": "off",
        "STILLHERE_IDENTITY_SECRET": secrets.token_urlsafe(32),
        "STILLHERE_CURRENCY": shop.currency,
    }
    with (
        Mailbox() as mailbox,
        Stack(env | {"EMAIL_URL": mailbox.url}, ["--no-demo", "--workers", "1"]) as stack,
    ):
        for kind, rows in {"products": shop.products, "orders": orders, "articles": shop.articles}.items():
            if rows:
                file = stack.folder / f"{kind}.jsonl"
                file.write_text("".join(json.dumps(row) + "\n" for row in rows))
                stack.run("import_data", kind, file)
        yield Shopfront(stack, mailbox, Operator(stack.url, stack.admin_token))
