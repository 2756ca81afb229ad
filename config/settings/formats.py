"""What each setting must look like, so that a malformed one is named at start and not met in a turn."""

import base64
import ipaddress
import json
import math
import re
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from decimal import Decimal
from typing import Any, NamedTuple
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import environ
from django.core.exceptions import ImproperlyConfigured

from agent.hours import read_hours
from agent.limits import read_limits

ON = ("on", "true", "yes", "1")
OFF = ("off", "false", "no", "0")
SHOPS = ("builtin", "remote", "shopify", "woocommerce", "off")

# What the set-up page has saved, while `config.setup.saved` reads the settings again.
saved: ContextVar[Mapping[str, str]] = ContextVar("saved")


class Format(NamedTuple):
    description: str
    # Returns something false, or raises, for a malformed value.
    check: Callable[[str], object]

    def accepts(self, value: str) -> bool:
        try:
            return bool(self.check(value))
        except (ValueError, ArithmeticError, LookupError, OSError, ImproperlyConfigured):
            return False


def _items(value: str) -> list[str]:
    return [item.strip() for item in value.split(",") if item.strip()]


def _is_url(value: str, *schemes: str) -> bool:
    url = urlsplit(value)
    return url.scheme in schemes and url.port != 0 and bool(url.hostname)


def _is_safe_for_secrets(value: str, secure: tuple[str, ...], plain: str) -> bool:
    is_loopback = re.fullmatch(r"localhost|127(\.\d+){3}|::1", urlsplit(value).hostname or "")
    return _is_url(value, *secure, *([plain] if is_loopback else []))


def _is_store(value: str) -> bool:
    return _is_safe_for_secrets(value, ("https",), "http") and not re.search("[?#@]", value)


def _is_origin(value: str) -> bool:
    return _is_url(value, "http", "https") and value.rstrip("/").count("/") == 2


def _is_database(value: str) -> bool:
    database = environ.Env.db_url_config(value) if re.match("postgres(ql)?://", value) else {}
    return bool(database.get("NAME"))


def _is_key_ring(value: str) -> bool:
    return {len(base64.urlsafe_b64decode(key)) for key in _items(value)} == {32}


def _are_networks(value: str) -> bool:
    return all(item == "*" or ipaddress.ip_network(item) for item in _items(value))


WEB_ADDRESS = Format("an http:// or https:// address", lambda value: _is_url(value, "http", "https"))
STORE = Format("an https:// address. Plain http:// is for this machine only", _is_store)
HOURS = Format("a number of hours, or 0 for never", lambda value: 0 <= float(value) < 100_000)
AT_LEAST_ONE = Format("a whole number, 1 or more", lambda value: int(value) >= 1)
BY_TYPE = {
    bool: Format("on or off", lambda value: value.lower() in ON + OFF),
    int: Format("a whole number, 0 or more", lambda value: int(value) >= 0),
    float: Format("a number above 0", lambda value: 0 < float(value) < math.inf),
}
BY_NAME = {
    "STILLHERE_MODEL_OPTIONS": Format("a JSON object", lambda value: isinstance(json.loads(value), dict)),
    "STILLHERE_MODEL_API": Format("chat or responses", lambda value: value in ("chat", "responses")),
    "STILLHERE_GUIDANCE": Format("at most 4,000 characters", lambda value: len(value) <= 4000),
    "DATABASE_URL": Format("like postgres://user:password@host:5432/name", _is_database),
    "REDIS_URL": Format(
        "like redis://:password@host:6379/0", lambda value: _is_url(value, "redis", "rediss")
    ),
    "EMAIL_URL": Format(
        "like smtp+tls://user:password@host:587",
        lambda value: environ.Env.email_url_config(value)["EMAIL_BACKEND"],
    ),
    "OPENAI_BASE_URL": WEB_ADDRESS,
    "STILLHERE_SHOP": Format(f"one of {', '.join(SHOPS)}", lambda value: value in SHOPS),
    "STILLHERE_SHOPIFY_URL": STORE,
    "STILLHERE_WOOCOMMERCE_URL": STORE,
    "STILLHERE_IMAP_URL": Format(
        "like imaps://user:password@host/INBOX. Plain imap:// is for this machine only",
        lambda value: _is_safe_for_secrets(value, ("imaps", "imap+tls"), "imap") and urlsplit(value).username,
    ),
    "STILLHERE_IMAP_OAUTH": Format(
        "the https:// address that gives tokens, with its form as the query",
        lambda value: _is_safe_for_secrets(value, ("https",), "http"),
    ),
    "STILLHERE_HOURS": Format("like Mon-Fri 9:00-17:30, Sat 10-14", read_hours),
    "STILLHERE_GREETING": Format("at most 300 characters", lambda value: len(value) <= 300),
    "STILLHERE_LOGO": Format(
        "an https:// address", lambda value: re.match("https://|data:image/png;", value)
    ),
    "STILLHERE_COLOUR": Format("a colour like #0f766e", lambda value: re.fullmatch("#[0-9a-fA-F]{6}", value)),
    # They go into a header as they are.
    "STILLHERE_WIDGET_ORIGINS": Format(
        "like https://example.com,https://*.example.com: each with https:// and no path",
        lambda value: all(
            re.fullmatch(r"https?://(\*\.)?[A-Za-z0-9.-]+(:([0-9]+|\*))?/*", one) for one in _items(value)
        ),
    ),
    "STILLHERE_SHOP_URL": WEB_ADDRESS,
    "STILLHERE_PUBLIC_URL": Format("like https://help.example.com, with no path", _is_origin),
    "STILLHERE_KEYS": Format("32-byte keys in URL-safe base64, separated by commas", _is_key_ring),
    "STILLHERE_TRUSTED_PROXIES": Format("IP addresses or networks, separated by commas", _are_networks),
    "STILLHERE_CURRENCY": Format("a code like USD", lambda value: re.fullmatch("[A-Za-z]{3}", value)),
    "STILLHERE_TIME_ZONE": Format("a time zone like Europe/Berlin", ZoneInfo),
    "STILLHERE_REFUND_AUTO_LIMIT": Format(
        "an amount like 50 or 49.99", lambda value: Decimal(value).is_finite() and Decimal(value) >= 0
    ),
    "STILLHERE_FOREIGN_AUTO_LIMITS": Format("amounts by currency, like EUR=45, JPY=7000", read_limits),
    "STILLHERE_REMIND_HOURS": HOURS,
    "STILLHERE_ESCALATE_HOURS": HOURS,
    "STILLHERE_EXPIRE_HOURS": HOURS,
    "STILLHERE_TEAM_LANGUAGE": Format("en or zh", lambda value: value in ("en", "zh")),
    "STILLHERE_WORKER_THREADS": AT_LEAST_ONE,
    "STILLHERE_MAX_QUEUE": AT_LEAST_ONE,
    "STILLHERE_KEEP_CHECKPOINTS": AT_LEAST_ONE,
    "STILLHERE_STORAGE": Format(
        "a folder's full path, or like s3://bucket/folder", lambda value: re.match("/|s3://[^/]", value)
    ),
}


class CheckedEnv(environ.Env):
    """Unlike its parent, it takes an empty variable as unset, a leading $ as text, and "of" as a mistake."""

    def is_given(self, var: str) -> bool:
        return bool(self.ENVIRON.get(var, "").strip())

    def is_saved(self, var: str) -> bool:
        return not self.is_given(var) and bool(saved.get({}).get(var))

    def get_value(
        self, var: str, cast: Any = None, default: Any = environ.Env.NOTSET, parse_default: bool = False
    ) -> Any:
        value = self.ENVIRON.get(var, "").strip() or saved.get({}).get(var, "")
        if not value:
            if default is self.NOTSET:
                raise ImproperlyConfigured(f"{var} must be set.")
            return self.parse_value(default, cast) if parse_default else default
        expected = BY_NAME.get(var) or BY_TYPE.get(cast)
        if expected and not expected.accepts(value):
            # The value is left out: it may hold a password.
            raise ImproperlyConfigured(f"{var} must be {expected.description}.")
        return _items(value) if cast is list else self.parse_value(value, cast)
