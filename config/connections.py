"""Doctor's checks of the servers. Each does what the product does, through the same client."""

import smtplib
import ssl
from contextlib import suppress
from queue import Empty
from typing import Any
from uuid import uuid4

import psycopg
from django import db
from django.conf import settings
from django.core import mail as django_mail
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db.migrations.executor import MigrationExecutor
from kombu.exceptions import KombuError
from redis import RedisError

from chat.desk.mail import imap
from chat.files.places import file_errors
from chat.realtime import news
from chat.runtime import checkpoints
from chat.runtime.valkey import valkey
from config import checks
from config.celery import app
from config.database import SHARED_SESSIONS, USE_SESSION_MODE, shares_sessions
from config.errors import Fault
from config.local.servers import database_fault, valkey_fault

FULL = 0.9
PATIENCE_SECONDS = 5
START_IT = "Start Stillhere with bin/start, or check that the server runs and that the setting names it."
TRUST_IT = "If its certificate is your own, add ?ssl_ca_certs=/path/to/ca.pem to REDIS_URL."
USE = """
    SELECT count(*), current_setting('max_connections')::int, current_setting('server_version'),
        current_setting('transaction_read_only')::bool
    FROM pg_stat_activity WHERE datname IS NOT NULL
"""


def database() -> str:
    if fault := database_fault(settings.DATABASE_URL):
        raise Fault(fault, START_IT)
    try:
        if shares_sessions(settings.DATABASE_URL):
            raise Fault(SHARED_SESSIONS, USE_SESSION_MODE)
        executor = MigrationExecutor(db.connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            raise Fault("Its tables are older than this code.", "Run `stillhere prepare`.")
        with psycopg.connect(**checkpoints.connection_options()) as turns_own:
            checkpoints.EncryptedSaver(turns_own).get_tuple({"configurable": {"thread_id": "doctor"}})
        with db.connection.cursor() as cursor:
            used, most, version, read_only = cursor.execute(USE).fetchone()
    except (db.Error, psycopg.Error) as error:
        raise Fault(f"It refuses: {str(error).splitlines()[0]}", "See docs/deployment.md.") from None
    if read_only:
        raise Fault("It is read-only, as a standby is.", "Name the primary in DATABASE_URL.")
    if used > FULL * most:
        cure = "Raise max_connections, or lower STILLHERE_WORKER_THREADS. See docs/capacity.md."
        raise Fault(f"{used} of its {most} connections are in use.", cure)
    return f"PostgreSQL {version}, {used} of {most} connections"


def broker() -> str:
    if not settings.REDIS_URL.startswith("redis"):
        raise Fault("REDIS_URL is not set, and no `stillhere up` runs in this home.", START_IT)
    if fault := valkey_fault(settings.REDIS_URL):
        raise Fault(fault, TRUST_IT if "CERTIFICATE" in fault else START_IT)
    with suppress(RedisError):  # a host may forbid INFO, which nothing else needs
        if valkey().info("cluster").get("cluster_enabled"):
            raise Fault("It is in cluster mode, which Celery cannot use.", "Use a server that is not.")
    try:
        _pass_a_task()
        _pass_news()
    except (RedisError, KombuError, Empty, TypeError, ValueError) as error:
        cure = "Its user needs every key, channel and list command, and REDIS_URL no options but ssl_ ones."
        raise Fault(f"It answers, but carries no message: {error or 'none arrived'}", cure) from None
    return "a task and a piece of news went through"


def _pass_a_task() -> None:
    name = f"{app.conf.task_default_queue}:doctor:{uuid4().hex}"
    with app.connection_for_write() as connection, connection.SimpleQueue(name, no_ack=True) as queue:
        try:
            queue.put({}, retry=False)
            queue.get(timeout=PATIENCE_SECONDS)
        finally:
            queue.queue.delete()


def _pass_news() -> None:
    channel = f"{news.channel()}:doctor"
    with valkey().pubsub() as subscription:
        subscription.subscribe(channel)
        subscription.get_message(timeout=PATIENCE_SECONDS)  # that it has subscribed
        valkey().publish(channel, "")
        if not subscription.get_message(timeout=PATIENCE_SECONDS):
            raise Empty


def files() -> str:
    name, content, step = f"doctor-{uuid4().hex}", b"test", "looked for"
    try:
        default_storage.exists(name)
        step = "written"
        default_storage.save(name, ContentFile(content))
        try:
            step = "read"
            with default_storage.open(name) as file:
                if file.read() != content:
                    raise OSError("it came back changed")
            step = "deleted"
        finally:
            default_storage.delete(name)
    except file_errors() as error:
        cure = "Check STILLHERE_STORAGE, its credentials, region and permissions, and the free space."
        raise Fault(f"A file could not be {step}: {error}", cure) from None
    return "one was written, read and deleted"


def mail() -> str:
    """It goes as far as naming the sender, and sends nothing."""
    if not checks.sends_by_smtp():
        return "EMAIL_URL names no server, so none is sent"
    backend: Any = django_mail.get_connection()
    try:
        with backend:
            backend.connection.ehlo_or_helo_if_needed()
            code, answer = backend.connection.mail(checks.sender())
    except (OSError, ValueError) as error:
        raise Fault(f"The mail server (EMAIL_URL) failed: {error}", _cure_for(error)) from None
    if code != 250:
        cure = "Check STILLHERE_FROM_EMAIL, and that EMAIL_URL has the user and the TLS that it asks for."
        raise Fault(f"It refuses mail from {checks.sender()}: {code} {answer.decode(errors='replace')}", cure)
    return f"{settings.EMAIL_HOST} takes mail from {checks.sender()}"


def mailbox(values: Any = settings) -> str:
    """It marks nothing as read."""
    if not values.STILLHERE_IMAP_URL:
        return "STILLHERE_IMAP_URL names none, so no mail is fetched"
    try:
        with imap.signed_in(values) as client:
            return f"it holds {len(client.search('UNSEEN'))} unread"
    except imap.FAILURES as error:
        cure = "Check the host, the user, the password and the folder. See docs/email.md."
        raise Fault(f"The mailbox (STILLHERE_IMAP_URL) failed: {error}", cure) from None


def _cure_for(error: Exception) -> str:
    if isinstance(error, smtplib.SMTPAuthenticationError):
        return "Check the user and password in EMAIL_URL, where @, / and # are written %40, %2F and %23."
    if isinstance(error, ssl.SSLCertVerificationError):
        return "Use the name on its certificate. If that is your own, name its issuer in SSL_CERT_FILE."
    return "Check the host and port. smtp+tls:// is STARTTLS (587), and smtp+ssl:// is TLS throughout (465)."
