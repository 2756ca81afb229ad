"""The operator `admin`, whose generated password waits in the home until someone has been shown it."""

import secrets

from django.contrib.auth import get_user_model
from django.db.models import Q

from config.home import Home

USERNAME = "admin"
SECRET = "first-password"


def create(home: Home) -> None:
    operators = get_user_model().objects
    # A shop that has replaced `admin` with accounts of its own does not get it back.
    if not operators.filter(Q(username=USERNAME) | Q(is_superuser=True)).exists():
        password = home.secret_made_once(SECRET, lambda: secrets.token_hex(10))
        operators.create_superuser(USERNAME, password=password)


def reveal_password(home: Home) -> None:
    if password := home.secret(SECRET):
        print(f"  Operator: {USERNAME}\n  Password: {password}  (shown only this once)", flush=True)
        home.forget_secret(SECRET)
