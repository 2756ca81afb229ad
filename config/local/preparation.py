"""`prepare` must end before the other parts begin, so `up` leaves it out when it could change nothing."""

import hashlib
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg

from config.home import write_privately

from .part import Part
from .product import ROOT, STILLHERE
from .supervisor import Supervisor

PACKAGES = ("agent", "chat", "config", "shop", "stillhere")


def prepare(supervisor: Supervisor, env: dict[str, str], database_url: str, cache: Path) -> bool:
    stamp = supervisor.home.folder("run") / "prepared"
    code = [*_code(), supervisor.home.secret("keys")]
    has_other_code = env.get("STILLHERE_EXTRA_FLOWS") or env.get("STILLHERE_AGENT")  # which it cannot see
    if (
        not has_other_code
        and stamp.exists()
        and stamp.read_text() == _fingerprint(code, env, database_url, cache)
    ):
        return True
    part = Part("prepare", [*STILLHERE, "prepare", "--keep-password"], None, {"env": env})
    if supervisor.run_to_end(part) != 0:
        return False
    write_privately(stamp, _fingerprint(code, env, database_url, cache))
    return True


@contextmanager
def head_start(env: dict[str, str], cache: Path) -> Iterator[None]:
    """A machine's first start fetches the encoder and learns while it fetches the servers and migrates."""
    if (cache / "classifiers").exists() or env.get("STILLHERE_AGENT"):
        yield
        return
    part = Part("prepare", [*STILLHERE, "prepare", "--cache-only"], None, {"env": env})
    part.start()
    try:
        yield
    finally:  # `prepare` has waited for whatever it was making, or has failed
        part.process.kill()
        part.process.wait()


def _code() -> list[tuple[str, int]]:
    paths = [path for package in PACKAGES for path in (ROOT / package).rglob("*.*") if path.suffix != ".pyc"]
    libraries = Path(sysconfig.get_path("purelib"))
    return sorted((str(path), path.lstat().st_mtime_ns) for path in [*paths, libraries])


def _fingerprint(code: object, env: dict[str, str], database_url: str, cache: Path) -> str:
    settings = sorted(item for item in env.items() if item[0].startswith("STILLHERE_"))
    cached = sorted(path.name for path in cache.glob("*"))
    return hashlib.sha256(repr([code, settings, cached, _migrations(database_url)]).encode()).hexdigest()


def _migrations(database_url: str) -> object:
    """They tell a new or restored database from the one that was prepared."""
    try:
        with psycopg.connect(database_url, connect_timeout=5) as connection:
            return connection.execute("SELECT count(*), max(applied)::text FROM django_migrations").fetchone()
    except psycopg.Error:
        return None
