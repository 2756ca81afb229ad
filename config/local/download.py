"""Installs conda-forge packages: `download.py PREFIX CACHE SPEC...`.

It is a program of its own, so that rattler's threads and memory do not stay in the supervisor.
"""

import asyncio
import sys
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve


async def download(prefix: Path, cache: Path, specs: list[str]) -> None:
    records = await solve(
        ["conda-forge"],
        specs,
        gateway=Gateway(cache_dir=cache / "index", show_progress=True),
        virtual_packages=VirtualPackage.detect(),
    )
    megabytes = sum(record.size or 0 for record in records) / 1e6
    print(f"  {len(records)} packages, {megabytes:.0f} MB", flush=True)
    await install(records, target_prefix=prefix, cache_dir=cache / "packages", show_progress=True)


if __name__ == "__main__":
    try:
        asyncio.run(download(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        (Path(sys.argv[2]) / "error").write_text(str(error))
        sys.exit(1)
