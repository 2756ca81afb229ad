"""Servers as hosts set them up: TLS, a cluster, a shared queue and a strict mail server."""

import json
import os
import ssl
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.conf import settings as configured
from django.core.mail import send_mail
from django.db import connection, transaction

from chat.runtime.tasks import advance
from chat.runtime.valkey import valkey
from config import connections, diagnosis
from config.celery import app, take_over_shared_queue
from config.checks import doubtful_settings
from config.database import shares_sessions
from config.errors import Fault
from config.home import cache_path
from config.local.addresses import free_port
from config.local.binaries import server_programs
from config.local.servers import valkey_fault
from shop.imports.storage.staging_tables import begin_locking, import_transaction
from tests.waiting import wait_for

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def certificate(tmp_path_factory, processes):
    """For localhost, with its key."""
    file = tmp_path_factory.mktemp("tls") / "localhost.pem"
    making = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -addext"
    command = [*making.split(), "subjectAltName=DNS:localhost", "-keyout", file, "-out", file]
    subprocess.run([server_programs(cache_path()) / "openssl", *command], check=True, capture_output=True)
    return file


@contextmanager
def valkey_server(folder, url, *options):
    command = [server_programs(cache_path()) / "valkey-server", "--bind", "127.0.0.1", "--save", "", *options]
    with subprocess.Popen(list(map(str, command)), cwd=folder, stdout=subprocess.DEVNULL) as server:
        try:
            wait_for(lambda: not valkey_fault(url), "Valkey")
            yield
        finally:
            server.kill()


def printed_by(script, **env):
    env = os.environ | {"DJANGO_SETTINGS_MODULE": "config.settings"} | env
    return subprocess.check_output([sys.executable, "-c", script], env=env, cwd=ROOT, text=True).strip()


@pytest.fixture
def use_broker(settings, monkeypatch):
    def use(url):
        settings.REDIS_URL = url
        monkeypatch.setenv("CELERY_BROKER_URL", url)
        valkey.cache_clear()

    yield use
    valkey.cache_clear()


@pytest.mark.usefixtures("processes")
def test_the_queue_checks_the_certificate_and_its_name(tmp_path, certificate, use_broker):
    port = free_port()
    url, trust = f"rediss://localhost:{port}/0", f"?ssl_ca_certs={certificate}"
    tls = ["--tls-port", port, "--tls-cert-file", certificate, "--tls-key-file", certificate]
    script = """from config.celery import app
try: app.send_task("any", retry=False)
except Exception as error: print(error)"""
    with valkey_server(tmp_path, url + trust, "--port", 0, *tls, "--tls-auth-clients", "no"):
        assert "CERTIFICATE_VERIFY_FAILED" in printed_by(script, REDIS_URL=url)
        assert "mismatch" in printed_by(script, REDIS_URL=url.replace("localhost", "127.0.0.1") + trust)

        use_broker(url + trust)
        assert "went through" in connections.broker()
        assert valkey().keys() == []


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--cluster-enabled yes --cluster-port {spare}", "cluster mode"),
        ("--user default on nopass ~* &* +@all -brpop", "brpop"),
        ("--user default on nopass ~* resetchannels +@all", "channel"),
    ],
)
@pytest.mark.usefixtures("processes")
def test_doctor_fails_on_a_broker_that_only_answers_a_ping(tmp_path, use_broker, options, cause):
    port = free_port()
    use_broker(url := f"redis://127.0.0.1:{port}/0")

    with (
        valkey_server(tmp_path, url, "--port", port, *options.format(spare=free_port()).split()),
        pytest.raises(Fault, match=cause),
    ):
        connections.broker()


def test_our_tasks_leave_the_default_queue_in_order_and_others_stay():
    valkey().flushdb()
    advance.apply_async(["first"], queue="celery")
    app.send_task("billing.invoice", queue="celery")
    valkey().lpush("celery", "not a task")
    advance.apply_async(["second"], queue="celery")
    advance.apply_async(["third"])

    take_over_shared_queue()

    ours = [json.loads(valkey().rpop("stillhere"))["headers"]["argsrepr"] for _ in range(3)]
    assert ours == ["['first']", "['second']", "['third']"]
    assert (valkey().llen("stillhere"), valkey().llen("celery")) == (0, 2)


def test_a_probe_by_ip_address_is_answered_and_a_page_is_not(client, db):
    answers = [client.get(path, HTTP_HOST="10.1.2.3:8000") for path in ("/healthz", "/metrics", "/")]

    assert [answer.status_code for answer in answers] == [200, 401, 400]


def test_an_idle_transaction_is_limited_with_no_start_up_option(transactional_db):
    show = "SHOW idle_in_transaction_session_timeout"
    assert "options" not in connection.get_connection_params()
    with transaction.atomic(), connection.cursor() as cursor:
        assert cursor.execute(show).fetchone() == ("8s",)
    with import_transaction("orders") as cursor:
        begin_locking(cursor)
        assert cursor.execute(show).fetchone() == ("8s",)
    assert not shares_sessions(configured.DATABASE_URL)


@pytest.mark.parametrize(("port", "expected"), [(465, "False True"), (587, "True False")])
@pytest.mark.usefixtures("processes")
def test_smtps_is_tls_throughout_on_the_port_for_that(port, expected):
    script = "from django.conf import settings as s; print(s.EMAIL_USE_TLS, s.EMAIL_USE_SSL)"

    assert printed_by(script, EMAIL_URL=f"smtps://localhost:{port}") == expected


class Provider:
    def __init__(self):
        self.letters = []

    async def handle_MAIL(self, server, session, envelope, address, options):
        envelope.mail_from = address
        return "250 OK" if address.endswith("@example.com") else "553 Not your domain"

    async def handle_DATA(self, server, session, envelope):
        self.letters.append(envelope)
        return "250 OK"


@pytest.fixture(params=["ssl_context", "tls_context"])
def provider(request, certificate, settings, monkeypatch):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    server = Controller(
        Provider(),
        hostname="127.0.0.1",
        port=free_port(),
        auth_require_tls=False,
        authenticator=lambda *given: AuthResult(success=given[-1].password == b"right", handled=False),
        **{request.param: context},
    )
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "localhost", server.port
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "shop", "right"
    settings.EMAIL_USE_SSL = request.param == "ssl_context"
    settings.EMAIL_USE_TLS = not settings.EMAIL_USE_SSL
    server.start()
    yield server.handler
    server.stop()


@pytest.mark.filterwarnings("ignore:Session.login_data")
def test_doctor_passes_mail_only_when_a_letter_would_go_and_sends_none(provider, settings):
    assert [doubt.id for doubt in doubtful_settings()] == ["stillhere.W002"]
    with pytest.raises(Fault, match="stillhere@localhost: 553"):
        connections.mail()

    settings.DEFAULT_FROM_EMAIL = "Example Shop <help@example.com>"
    assert "takes mail" in connections.mail() and provider.letters == doubtful_settings() == []
    assert send_mail("Hello", "Hello", None, ["ann@example.com"]) == len(provider.letters) == 1

    settings.EMAIL_HOST_PASSWORD = "wrong"
    with pytest.raises(Fault, match="535"):
        connections.mail()


def test_a_short_identity_secret_is_warned_of(settings):
    settings.STILLHERE_IDENTITY_SECRET = "x" * 31

    assert [doubt.id for doubt in doubtful_settings()] == ["stillhere.W001"]


def test_doctor_asks_the_shop(db, settings):
    assert "asked" in diagnosis.shop()

    settings.STILLHERE_SHOP = "remote"
    settings.STILLHERE_SHOP_URL, settings.STILLHERE_SHOP_SECRET = f"http://127.0.0.1:{free_port()}", "x" * 32
    with pytest.raises(Fault, match="shop"):
        diagnosis.shop()
