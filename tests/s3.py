"""MinIO, a real S3-compatible server, from conda-forge."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress

import boto3
from botocore.exceptions import BotoCoreError, ClientError
from filelock import FileLock

from config.home import cache_path
from config.local import download
from config.local.addresses import free_port
from tests.waiting import wait_for

USER, PASSWORD = "stillhere", "a password for tests"


def program():
    prefix = cache_path() / "for-tests" / "minio"
    with FileLock(f"{prefix}.lock"), tempfile.TemporaryDirectory(dir=prefix.parent) as scratch:
        if not (prefix / "bin" / "minio").exists():
            subprocess.run(
                [sys.executable, "-P", download.__file__, prefix, scratch, "minio-server"], check=True
            )
    return prefix / "bin" / "minio"


@contextmanager
def bucket(folder, monkeypatch):
    address = f"127.0.0.1:{free_port()}"
    credentials = {
        "AWS_ACCESS_KEY_ID": USER,
        "AWS_SECRET_ACCESS_KEY": PASSWORD,
        "AWS_DEFAULT_REGION": "us-east-1",
    }
    offline = {"AWS_ENDPOINT_URL": f"http://{address}", "AWS_EC2_METADATA_DISABLED": "true"}
    for name, value in (credentials | offline).items():
        monkeypatch.setenv(name, value)
    settings = {
        "MINIO_ROOT_USER": USER,
        "MINIO_ROOT_PASSWORD": PASSWORD,
        "MINIO_UPDATE": "off",
        "MINIO_BROWSER": "off",
    }
    command = [
        program(),
        "server",
        folder / "s3",
        "--address",
        address,
        "--quiet",
        "--certs-dir",
        folder / "certs",
    ]
    with subprocess.Popen(
        command, env=os.environ | settings | {"CI": "1"}, stdout=subprocess.DEVNULL
    ) as server:
        try:
            client = boto3.Session().client("s3")

            def made():
                with suppress(BotoCoreError, ClientError):
                    return client.create_bucket(Bucket="shop")

            wait_for(made, "MinIO")
            yield lambda: [each["Key"] for each in client.list_objects_v2(Bucket="shop").get("Contents", [])]
        finally:
            server.kill()
