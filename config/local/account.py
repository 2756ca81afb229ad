"""PostgreSQL refuses to run as root, so root runs it as `nobody`."""

import os
import pwd
import stat
from pathlib import Path
from typing import Any


def is_root() -> bool:
    return os.geteuid() == 0


def as_server_account() -> dict[str, Any]:
    """Arguments for `subprocess`. It enters `cwd` first, and gives up root after that."""
    if not is_root():
        return {}
    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def hand_over(folder: Path) -> None:
    account = as_server_account()
    if account and folder.stat().st_uid != account["user"]:
        # The folder comes last, so that an interrupted hand-over is taken up again.
        for path in [*folder.rglob("*"), folder]:
            os.chown(path, account["user"], account["group"], follow_symlinks=False)


def is_open_to_all(path: Path) -> bool:
    return all(folder.stat().st_mode & stat.S_IXOTH for folder in [path, *path.parents] if folder.exists())
