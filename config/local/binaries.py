"""The servers' programs, fetched once and shared by every home."""

import fcntl
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from config.errors import CannotRun

from .account import is_open_to_all, is_root

# A data folder can only be opened by the major version that made it.
POSTGRES_VERSION = 18
PACKAGES = [f"postgresql {POSTGRES_VERSION}.*", "pgvector >=0.8", "valkey-server 9.*"]
SYSTEM_CACHE = Path("/Library/Caches/stillhere" if sys.platform == "darwin" else "/var/cache/stillhere")


def server_programs(cache: Path) -> Path:
    """The folder with `postgres`, `valkey-server` and their tools, which is fetched if need be."""
    if is_root() and not is_open_to_all(cache):
        # `nobody` could not run them from under /root, and that folder is not ours to open.
        cache = SYSTEM_CACHE
    prefix = cache / f"servers-{POSTGRES_VERSION}"
    if not (prefix / ".complete").exists():
        previous = os.umask(0o022)
        try:
            _fetch_once(prefix)
        finally:
            os.umask(previous)
    return prefix / "bin"


def _fetch_once(prefix: Path) -> None:
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with (prefix.parent / "servers.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (prefix / ".complete").exists():
            # The programs hold their own path, so they cannot be built elsewhere and moved into place.
            shutil.rmtree(prefix, ignore_errors=True)
            _download(prefix)
            (prefix / ".complete").touch()


def _download(prefix: Path) -> None:
    print("Fetching PostgreSQL, pgvector and Valkey from conda-forge (once)...", flush=True)
    script = Path(__file__).with_name("download.py")
    with tempfile.TemporaryDirectory(dir=prefix.parent) as scratch:
        if subprocess.run([sys.executable, "-P", script, prefix, scratch, *PACKAGES]).returncode:
            error = Path(scratch, "error")
            cause = " ".join(error.read_text().split()) if error.exists() else "it was interrupted"
            raise CannotRun(
                f"Could not fetch the servers: {cause}. "
                "Try again, or set DATABASE_URL and REDIS_URL to use your own."
            )
