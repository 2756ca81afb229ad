import pytest
from django.test import Client

from chat.models import ApiToken

PASSWORD = "a long enough password"


@pytest.fixture(autouse=True)
def mia(settings, agent):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    agent.user.set_password(PASSWORD)
    agent.user.save()


def log_in(password, browser=None, address="192.0.2.1"):
    form = {"username": "mia", "password": password}
    return (browser or Client()).post("/admin/login/", form, REMOTE_ADDR=address)


def test_five_wrong_passwords_lock_out_that_address_only():
    for _ in range(5):
        log_in("wrong")

    assert "Too many failed attempts" in log_in(PASSWORD).text
    assert log_in(PASSWORD, address="192.0.2.2").status_code == 302


def test_an_operator_is_signed_out_after_the_shift_and_keeps_their_own_chat(settings):
    browser = Client()
    browser.get("/")
    chat = browser.post("/api/v1/session", {}, "application/json").json()["current"]
    log_in(PASSWORD, browser)
    assert browser.get("/admin/chat/approval/").status_code == 200

    settings.STILLHERE_OPERATOR_HOURS = 0

    assert browser.get("/admin/chat/approval/").status_code == 302
    assert browser.get(f"/api/v1/conversations/{chat}").status_code == 200


def test_a_token_is_stored_hashed_and_revoked_in_the_console(operator, supervisor):
    stored = ApiToken.objects.get()
    assert stored.hash not in operator.http.headers["Authorization"]
    assert operator.http.get("/approvals").status_code == 200

    supervisor.post(f"/admin/chat/apitoken/{stored.pk}/delete/", {"post": "yes"})

    assert operator.http.get("/approvals").status_code == 401
