"""The `stillhere` command, which is also manage.py."""

import gc
import os
import subprocess
import sys
import threading
from contextlib import suppress

import django
from django import db
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class

from config.errors import CannotRun
from config.home import Home
from config.local import record

# These use no model, so they do without the seconds and the memory that loading the apps takes.
WITHOUT_APPS = ("up", "status")
LONG_RUNNING = ("web", "worker", "scheduler")


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    gc.set_threshold(20_000)  # at the default of 700, collecting takes a tenth of the start
    try:
        _run(["stillhere", *sys.argv[1:]])
    except (CannotRun, ImproperlyConfigured) as error:
        if sys.argv[1:2] == ["receive_mail"]:  # the mail server must try again, and not bounce it
            print(f"stillhere: {error}", file=sys.stderr)
            sys.exit(os.EX_TEMPFAIL)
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
    if name == "restore" and not has_database:
        sys.exit(_with_private_servers(home, argv))
    if name not in LONG_RUNNING:
        _fail_fast()
        if has_database:
            _take_saved_settings(follow=False)
    elif not {"-h", "--help"} & set(argv):
        _require_servers(home, has_database)
        _check_keys()
        _take_saved_settings(follow=True)
    try:
        execute_from_command_line(argv)
    except db.OperationalError as error:
        if not has_database:
            raise record.NothingRuns(home) from None
        if "--traceback" in argv:
            raise
        raise CannotRun(
            f"The PostgreSQL database (DATABASE_URL) failed: {str(error).splitlines()[0]}"
        ) from None


def _with_private_servers(home: Home, argv: list[str]) -> int:
    from config.local.product import STILLHERE
    from config.local.servers import start_servers
    from config.local.supervisor import Supervisor

    with Supervisor(home) as supervisor:
        start_servers(supervisor, settings.STILLHERE_CACHE)
        return subprocess.run([*STILLHERE, *argv[1:]]).returncode


def _load_settings() -> Home:
    try:
        return Home(settings.STILLHERE_HOME)
    except OSError as error:
        raise CannotRun(f"Cannot use {error.filename}: {error.strerror}. Check STILLHERE_HOME.") from None
    except UnicodeDecodeError:
        raise CannotRun("The .env file must be saved as UTF-8.") from None


def _require_servers(home: Home, has_database: bool) -> None:
    """A long-running process waits for a server that is down, but not for one that has no address."""
    if not has_database:
        raise record.NothingRuns(home)
    if not os.environ.get("REDIS_URL", "").strip() and not record.running(home):
        raise CannotRun("REDIS_URL must be set as well as DATABASE_URL, unless `stillhere up` is running.")


def _check_keys() -> None:
    django.setup()
    from chat.upkeep.storage import keys

    # With the database down it starts all the same, and whatever it then cannot read is an error by name.
    with suppress(db.Error):
        keys.check()
    db.connection.close()


def _take_saved_settings(*, follow: bool) -> None:
    django.setup()
    from config.setup import saved

    saved.catch_up()
    if follow:
        threading.Thread(target=saved.follow, name="settings", daemon=True).start()


def _fail_fast() -> None:
    """A pool would retry for seconds, and then report its own time-out in place of the cause."""
    settings.DATABASES["default"]["OPTIONS"].pop("pool", None)
