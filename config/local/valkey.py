"""A private Valkey: loopback only, with a generated password. It saves nothing, as it holds no truth."""

from pathlib import Path

from config.home import Home

from .addresses import LOOPBACK, private_address
from .part import Part


def valkey(home: Home, programs: Path) -> tuple[Part, str]:
    url = private_address(home, "valkey", "redis://:{password}@{address}/0")
    folder = home.folder("valkey")
    # In a file, because every user of the machine can read a command line.
    lines = [f"bind {LOOPBACK}", f"port {url.port}", f"requirepass {url.password}", 'save ""']
    (folder / "valkey.conf").write_text("\n".join(lines) + "\n")
    part = Part(
        "valkey",
        [programs / "valkey-server", "valkey.conf"],
        home.folder("logs") / "valkey.log",
        {"cwd": folder, "env": {"LC_ALL": "C"}},
    )
    return part, url.geturl()
