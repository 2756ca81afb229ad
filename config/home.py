"""The folder that holds one installation's data, secrets and logs, and the cache that homes share."""

import base64
import os
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Home:
    """One installation's folder."""

    path: Path

    def folder(self, name: str) -> Path:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        (self.path / name).mkdir(mode=0o700, exist_ok=True)
        return self.path / name

    def secret(self, name: str) -> str:
        """The secret of that name, or "" when there is none."""
        try:
            return (self.path / "secrets" / name).read_text().strip()
        except FileNotFoundError:
            return ""

    def secret_made_once(self, name: str, make: Callable[[], str]) -> str:
        if not (self.path / "secrets" / name).exists():
            path = self.folder("secrets") / name
            draft = _draft(path, make())
            try:
                # Unlike a rename, a link never replaces: of two containers that start at once, one wins.
                os.link(draft, path)
            except FileExistsError:
                pass
            finally:
                draft.unlink()
        return self.secret(name)

    def keep_secret(self, name: str, value: str) -> None:
        write_privately(self.folder("secrets") / name, value)

    def forget_secret(self, name: str) -> None:
        (self.path / "secrets" / name).unlink(missing_ok=True)


def home_path() -> Path:
    return _path_in("STILLHERE_HOME") or Path.home() / ".stillhere"


def cache_path() -> Path:
    return _path_in("STILLHERE_CACHE") or (_path_in("XDG_CACHE_HOME") or Path.home() / ".cache") / "stillhere"


def new_key() -> str:
    return base64.urlsafe_b64encode(os.urandom(32)).decode()


def write_privately(path: Path, text: str) -> None:
    """Replace the file in one step, so that no reader and no crash sees half of it."""
    _draft(path, text).replace(path)


def _draft(beside: Path, text: str) -> Path:
    descriptor, name = tempfile.mkstemp(dir=beside.parent, prefix=f".{beside.name}.")
    with os.fdopen(descriptor, "w") as file:
        file.write(text)
        file.flush()
        os.fsync(descriptor)
    return Path(name)


def _path_in(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value).expanduser().resolve() if value else None
