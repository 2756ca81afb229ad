"""MinIO, a real S3-compatible server, from conda-forge."""

import json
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
REGION = "eu-west-2"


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
        "AWS_DEFAULT_REGION": REGION,
    }
    offline = {"AWS_ENDPOINT_URL": f"http://{address}", "AWS_EC2_METADATA_DISABLED": "true"}
    for name, value in (credentials | offline).items():
        monkeypatch.setenv(name, value)
    settings = {
        "MINIO_ROOT_USER": USER,
        "MINIO_ROOT_PASSWORD": PASSWORD,
        "MINIO_SITE_REGION": REGION,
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
            sign_in_with_least_rights(monkeypatch)
            yield lambda: [each["Key"] for each in client.list_objects_v2(Bucket="shop").get("Contents", [])]
        finally:
            server.kill()


def sign_in_with_least_rights(monkeypatch):
    """As docs/storage.md lists them: with no s3:ListBucket."""
    actions = ["s3:GetObject", "s3:PutObject", "s3:DeleteObject"]
    allowed = {"Effect": "Allow", "Action": actions, "Resource": ["arn:aws:s3:::shop/*"]}
    policy = json.dumps({"Version": "2012-10-17", "Statement": [allowed]})
    role = {"RoleArn": "arn:minio:iam:::role/ignored", "RoleSessionName": "tests", "Policy": policy}
    granted = boto3.Session().client("sts").assume_role(**role)["Credentials"]
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", granted["AccessKeyId"])
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", granted["SecretAccessKey"])
    monkeypatch.setenv("AWS_SESSION_TOKEN", granted["SessionToken"])
    monkeypatch.delenv("AWS_DEFAULT_REGION")
    monkeypatch.setenv("AWS_REGION", REGION)
