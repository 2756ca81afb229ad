"""Saved settings take effect by reading the settings modules again, with them behind the environment.

So each has one name, one format and one default, wherever it is given.
"""

import logging
import sys
import threading
import time
from collections.abc import Mapping
from importlib.util import find_spec, module_from_spec
from types import SimpleNamespace
from typing import Any

from django import db
from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import ImproperlyConfigured
from django.db import transaction
from django.utils import timezone

from chat.encryption import Unreadable
from config.settings import formats
from config.setup.models import Setting

logger = logging.getLogger(__name__)

MODULES = ("mail", "product", "team", "widget")
FOLLOW_SECONDS = 1

_in_force: Mapping[str, str] = {}
_changing = threading.Lock()


def stored() -> dict[str, str]:
    return dict(Setting.objects.values_list("name", "value"))


def settings_with(values: Mapping[str, str]) -> SimpleNamespace:
    """Raises ImproperlyConfigured, as a start with those variables would."""
    found, outer = dict[str, Any](), formats.saved.set(values)
    try:
        for name in MODULES:
            spec: Any = find_spec(f"config.settings.{name}")
            spec.loader.exec_module(module := module_from_spec(spec))
            found |= {key: value for key, value in vars(module).items() if key.isupper()}
    finally:
        formats.saved.reset(outer)
    return SimpleNamespace(**found)


def save(changes: Mapping[str, str], by: User) -> None:
    """An empty value goes back to the default."""
    with transaction.atomic():
        for name, value in changes.items():
            if value:
                Setting.objects.update_or_create(name=name, defaults={"value": value, "changed_by": by})
            else:
                Setting.objects.filter(name=name).delete()
    put_in_force(stored())


def put_in_force(values: Mapping[str, str]) -> None:
    """Only what differs is set, so a value that an adopter's own settings module gives stays."""
    global _in_force
    with _changing:
        if values == _in_force:
            return
        before, _in_force = _in_force, values
        old, new = vars(_or_defaults(before)), vars(_or_defaults(values))
        vars_changed = {name: value for name, value in new.items() if value != old[name]}
        for name, value in vars_changed.items():
            setattr(settings, name, value)
        timezone.get_default_timezone.cache_clear()  # type: ignore[attr-defined]
        if vars_changed and (forget := getattr(sys.modules.get("config.ports"), "forget", None)):
            forget()


def _or_defaults(values: Mapping[str, str]) -> SimpleNamespace:
    try:
        return settings_with(values)
    except ImproperlyConfigured as error:  # the environment has changed since they were saved
        logger.error("What the set-up page saved is not used: %s", error)
        return settings_with({})


def catch_up() -> None:
    try:
        put_in_force(stored())
    except (db.Error, Unreadable):  # not migrated yet, down, or under another key: each is told elsewhere
        pass
    finally:
        db.connection.close()


def follow() -> None:
    while True:
        time.sleep(FOLLOW_SECONDS)
        catch_up()
