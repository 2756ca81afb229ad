"""The `stillhere` command, which is also manage.py."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class
from django.db import OperationalError

from config.errors import CannotRun
from config.home import Home
from config.local import record

# These use no model, so they do without the seconds and the memory that loading the apps takes.
WITHOUT_APPS = ("up", "status")
LONG_RUNNING = ("web", "worker", "scheduler")


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    try:
        _run(["stillhere", *sys.argv[1:]])
    except (CannotRun, ImproperlyConfigured) as error:
        sys.exit(f"stillhere: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _run(argv: list[str]) -> None:
    name = argv[1] if len(argv) > 1 else "help"
    home = _load_settings()
    if name in WITHOUT_APPS:
        load_command_class("config", name).run_from_argv(argv)
        return

    has_database = bool(os.environ.get("DATABASE_URL", "").strip() or record.running(home))
    if name not in LONG_RUNNING:
        _fail_fast()
    elif not has_database and not {"-h", "--help"} & set(argv):
        raise record.NothingRuns(home)
    try:
        execute_from_command_line(argv)
    except OperationalError as error:
        if not has_database:
            raise record.NothingRuns(home) from None
        if "--traceback" in argv:
            raise
        raise CannotRun(
            f"The PostgreSQL database (DATABASE_URL) failed: {str(error).splitlines()[0]}"
        ) from None


def _load_settings() -> Home:
    try:
        return Home(settings.STILLHERE_HOME)
    except OSError as error:
        raise CannotRun(f"Cannot use {error.filename}: {error.strerror}. Check STILLHERE_HOME.") from None
    except UnicodeDecodeError:
        raise CannotRun("The .env file must be saved as UTF-8.") from None


def _fail_fast() -> None:
    """A pool would retry for seconds, and then report its own time-out in place of the cause."""
    settings.DATABASES["default"]["OPTIONS"].pop("pool", None)  # type: ignore[attr-defined]
