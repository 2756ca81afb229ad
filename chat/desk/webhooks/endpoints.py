"""Where webhooks go, and the secret that signs them."""

import base64
from hashlib import sha256

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from httpx import URL, InvalidURL

SECRET_PREFIX = "whsec_"
SECRET_BYTES = range(24, 65)  # as Standard Webhooks asks


def configured() -> dict[str, str]:
    """URLs by their digest. Rows hold only that, since a URL often holds a token."""
    return {sha256(url.encode()).hexdigest()[:32]: url for url in settings.STILLHERE_WEBHOOK_URLS}


def host_of(url: str) -> str:
    return URL(url).netloc.decode()


def check_settings() -> None:
    for position, url in enumerate(settings.STILLHERE_WEBHOOK_URLS, 1):
        if not _is_web_address(url):
            raise ImproperlyConfigured(
                f"Entry {position} of STILLHERE_WEBHOOK_URLS must be an http:// or https:// address."
            )
    if settings.STILLHERE_WEBHOOK_URLS and not _is_secret(settings.STILLHERE_WEBHOOK_SECRET):
        raise ImproperlyConfigured(
            "STILLHERE_WEBHOOK_URLS is set, so STILLHERE_WEBHOOK_SECRET must be whsec_ and then "
            "24 to 64 bytes in base64. To make one: echo whsec_$(openssl rand -base64 32)"
        )


def _is_web_address(url: str) -> bool:
    try:
        parsed = URL(url)
    except InvalidURL:
        return False
    return parsed.scheme in ("http", "https") and bool(parsed.host) and (parsed.port or 0) < 2**16


def _is_secret(secret: str) -> bool:
    encoded = secret.removeprefix(SECRET_PREFIX)
    try:
        return len(base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)) in SECRET_BYTES
    except ValueError:
        return False
