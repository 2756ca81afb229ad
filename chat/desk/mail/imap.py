"""Fetching unread mail. Each is committed before it is marked as read, so a cut can only fetch it twice."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

import httpx
from django import db
from django.conf import settings
from imapclient import SEEN, IMAPClient
from imapclient.exceptions import IMAPClientError

from agent.hosts import public_address
from chat.web.limits import TooFast

logger = logging.getLogger(__name__)

TIMEOUT = 60
IDLE_SECONDS = 5  # between looks, when the server announces nothing
AFTER_A_FAILURE = (1, 2, 5, 15, 60)
TOO_OLD = timedelta(days=3)  # such as what lay unread in the mailbox before it was connected
FAILURES = (OSError, IMAPClientError, httpx.HTTPError, UnicodeError)


@contextmanager
def signed_in(values: Any = settings) -> Iterator[IMAPClient]:
    url, is_guarded = urlsplit(values.STILLHERE_IMAP_URL), "STILLHERE_IMAP_URL" in values.STILLHERE_GUARDED
    if is_guarded:
        public_address(url.hostname)
    client = IMAPClient(url.hostname, url.port, ssl=url.scheme == "imaps", timeout=TIMEOUT)
    try:
        if is_guarded:  # the name may have changed its address between the two
            public_address(client.socket().getpeername()[0])
        if url.scheme == "imap+tls":
            client.starttls()
        if values.STILLHERE_IMAP_OAUTH:
            client.oauth2_login(unquote(url.username), _token(values.STILLHERE_IMAP_OAUTH))
        else:
            client.login(unquote(url.username), unquote(url.password or ""))
        client.select_folder(unquote(url.path.strip("/")) or "INBOX")
        yield client
    finally:
        with suppress(*FAILURES):
            client.shutdown()


def _token(address: str) -> str:
    url, _, form = address.partition("?")
    answer = httpx.post(url, data=dict(parse_qsl(form)), timeout=TIMEOUT).raise_for_status()
    return str(answer.json()["access_token"])


def fetch(client: IMAPClient) -> None:
    """One that cannot be stored now stays unread, and does not hold up the rest."""
    from chat.desk.mail.incoming import receive  # it loads the parsers

    for uid in client.search("UNSEEN"):
        if not (found := client.fetch([uid], ["BODY.PEEK[]", "INTERNALDATE"]).get(uid, {})).get(b"BODY[]"):
            continue  # another program has deleted it
        is_old = datetime.now() - found[b"INTERNALDATE"] > TOO_OLD
        try:
            receive(found[b"BODY[]"], problem=f"it lay unread for over {TOO_OLD.days} days" * is_old)
        except (TooFast, db.OperationalError, db.InterfaceError):
            return  # so that the order is kept
        except Exception as error:
            logger.error("Mail %s could not be stored, and stays unread: %s", uid, type(error).__name__)
            continue
        finally:
            db.connection.close()
        client.add_flags([uid], [SEEN])


def keep_fetching() -> None:
    """The scheduler's thread. Two of them may fetch the same mail, which does no harm."""
    failures = 0
    while True:
        try:
            if url := settings.STILLHERE_IMAP_URL:
                with signed_in() as client:
                    while url == settings.STILLHERE_IMAP_URL:
                        fetch(client)
                        failures = 0
                        _wait_for_mail(client)
        except Exception as error:
            if not failures:
                logger.warning("Cannot fetch mail, and will keep trying: %s", type(error).__name__)
            failures += 1
        time.sleep(AFTER_A_FAILURE[min(failures, len(AFTER_A_FAILURE) - 1)])


def _wait_for_mail(client: IMAPClient) -> None:
    if not client.has_capability("IDLE"):
        time.sleep(IDLE_SECONDS)
        return
    client.idle()
    client.idle_check(timeout=IDLE_SECONDS)
    client.idle_done()
