"""Installs conda-forge packages: `download.py PREFIX CACHE SPEC...`.

It is a program of its own, so that rattler's threads and memory do not stay in the supervisor.
"""

import asyncio
import os
import sys
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve


async def download(prefix: Path, cache: Path, specs: list[str]) -> None:
    records = await solve(
        ["conda-forge"],
        specs,
        gateway=Gateway(cache_dir=cache / "index"),
        virtual_packages=VirtualPackage.detect(),
    )
    megabytes = sum(record.size or 0 for record in records) / 1e6
    print(f"  {len(records)} packages, {megabytes:.0f} MB", flush=True)
    await install(records, target_prefix=prefix, cache_dir=cache / "packages", show_progress=False)


def main(prefix: str, cache: str, *specs: str) -> int:
    try:
        asyncio.run(download(Path(prefix), Path(cache), list(specs)))
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        Path(cache, "error").write_text(str(error))
        return 1
    return 0


if __name__ == "__main__":
    # One of rattler's threads can still be at work while Python shuts down, and then crashes it.
    os._exit(main(*sys.argv[1:]))
