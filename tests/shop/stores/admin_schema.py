"""Shopify's own schema of its Admin API, fetched once into the cache. It is unpacked, and never run."""

import gzip
import hashlib
import json
import subprocess
import tarfile
import tempfile
from functools import cache
from pathlib import Path

from filelock import FileLock
from graphql import build_client_schema

from config.home import cache_path

VERSION = "2026-10"  # the stand-in answers under no other
PACKAGE = "@shopify/dev-mcp@1.16.0"
SHA256 = "4663c79229028e98f825a09d5f04ec6c3736331b740ce50260f9ffac10709474"


@cache
def schema():
    kept = cache_path() / f"shopify-admin-{VERSION}.json.gz"
    with FileLock(f"{kept}.lock"):
        if not kept.exists():
            with tempfile.TemporaryDirectory() as folder:
                subprocess.run(
                    ["npm", "pack", "--silent", "--ignore-scripts", PACKAGE], cwd=folder, check=True
                )
                [packed] = Path(folder).glob("*.tgz")
                assert hashlib.sha256(packed.read_bytes()).hexdigest() == SHA256
                with tarfile.open(packed) as package:
                    kept.write_bytes(package.extractfile(f"package/dist/data/admin_{VERSION}.json.gz").read())
    return build_client_schema(json.loads(gzip.decompress(kept.read_bytes()))["data"], assume_valid=True)
