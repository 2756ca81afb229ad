"""The key ring, and the one field type that keeps customers' words encrypted."""

import base64
import hashlib
import hmac
import json
import os
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from typing import Any

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import models

from chat.encryption.compression import pack, unpack

NAME_BYTES, NONCE_BYTES, KEY_BYTES = 4, 12, 32


class Unreadable(Exception):
    """Stored data that cannot be decrypted. The message names it, and quotes no customer."""


class WrongKey(Unreadable):
    pass


class KeyRing:
    """The keys, of which the first encrypts (zstd, then AES-256-GCM). A ciphertext names its key."""

    def __init__(self, keys: Sequence[str]) -> None:
        self.ciphers = {hashlib.sha256(key).digest()[:NAME_BYTES]: AESGCM(key) for key in map(_decode, keys)}
        self.first = next(iter(self.ciphers))
        self.for_hashing = [hmac.digest(_decode(key), b"words", "sha256") for key in keys]

    def seal(self, plain: bytes) -> bytes:
        nonce = os.urandom(NONCE_BYTES)
        return self.first + nonce + self.ciphers[self.first].encrypt(nonce, pack(plain), None)

    def open(self, sealed: bytes) -> bytes:
        name, nonce = sealed[:NAME_BYTES], sealed[NAME_BYTES : NAME_BYTES + NONCE_BYTES]
        if len(nonce) == NONCE_BYTES and name not in self.ciphers:
            raise WrongKey(f"it was encrypted with the key {name.hex()}, which is not in the key ring")
        try:
            body = self.ciphers[name].decrypt(nonce, sealed[NAME_BYTES + NONCE_BYTES :], None)
        except (InvalidTag, ValueError, KeyError):
            raise Unreadable("it is damaged or cut short") from None
        return unpack(body)


def _decode(key: str) -> bytes:
    try:
        if len(raw := base64.urlsafe_b64decode(key.strip())) == KEY_BYTES:
            return raw
    except ValueError:
        pass
    raise ImproperlyConfigured(
        "Each key in STILLHERE_KEYS or secrets/keys must be 32 bytes in base64: openssl rand -base64 32"
    )


def key_ring() -> KeyRing:
    """The home's file of keys is read again when it changes, so a rotation needs no restart."""
    if file := settings.STILLHERE_KEY_FILE:
        return _ring_in(file, (found := file.stat()).st_ino, found.st_mtime_ns)
    return _ring_of(*settings.STILLHERE_KEYS)


@lru_cache(1)
def _ring_in(file: Path, *version: int) -> KeyRing:
    return KeyRing(keys_in(file) or [""])


def keys_in(file: Path) -> list[str]:
    return file.read_text(encoding="utf-8-sig", errors="replace").replace(",", " ").split()


@lru_cache(1)
def _ring_of(*keys: str) -> KeyRing:
    return KeyRing(keys)


def seal(value: Any) -> bytes:
    """Anything that JSON can hold, and decimals and dates."""
    return key_ring().seal(json.dumps(value, default=_tag, ensure_ascii=False).encode(errors="replace"))


def unseal(sealed: bytes) -> Any:
    return json.loads(key_ring().open(sealed), object_hook=_untag)


def _tag(value: object) -> dict[str, str]:
    if isinstance(value, Decimal):
        return {"$decimal": str(value)}
    if type(value) is date:
        return {"$date": value.isoformat()}
    raise TypeError(f"A {type(value).__name__} is not plain data")


def _untag(mapping: dict[str, Any]) -> Any:
    if mapping.keys() == {"$decimal"}:
        return Decimal(mapping["$decimal"])
    return date.fromisoformat(mapping["$date"]) if mapping.keys() == {"$date"} else mapping


class EncryptedField(models.Field):
    """A column of encrypted JSON. It cannot be filtered on: for search there is `chat.models.digest`."""

    empty_strings_allowed = False

    def get_internal_type(self) -> str:
        return "BinaryField"

    def get_prep_value(self, value: Any) -> bytes | None:
        return None if value is None else seal(value)

    def from_db_value(self, value: bytes | None, expression: object, connection: object) -> Any:
        return None if value is None else unseal(bytes(value))
