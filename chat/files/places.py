"""A place for files is a folder or an S3 bucket. The settings load this, so it uses none of them."""

import os
import tempfile
from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.files.storage import FileSystemStorage, Storage
from django.utils.module_loading import import_string


class Folder(FileSystemStorage):
    """Files in a folder. Each is there whole or not at all, and on the disk before a row says so."""

    def _save(self, name: str, content: File) -> str:
        path = Path(self.path(name))
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".unfinished-") as scratch:
            with (draft := Path(scratch, "file")).open("wb") as file:
                file.writelines(content.chunks())
                file.flush()
                os.fsync(file)
            draft.chmod(0o600)
            draft.replace(path)
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
        return name


def storage_options(place: str) -> dict[str, Any]:
    """S3's address and credentials come from the usual AWS_ variables."""
    if not place.startswith("s3://"):
        return {"BACKEND": f"{__name__}.Folder", "OPTIONS": {"location": place or None}}
    bucket, _, folder = place.removeprefix("s3://").partition("/")
    options = {"bucket_name": bucket, "location": folder.strip("/"), "max_memory_size": 2**24}
    return {"BACKEND": f"{__package__}.bucket.Bucket", "OPTIONS": options}


def storage_at(place: str) -> Storage:
    options = storage_options(place)
    storage: Storage = import_string(options["BACKEND"])(**options["OPTIONS"])
    return storage


def file_errors(*others: type[Exception]) -> tuple[type[Exception], ...]:
    """For an `except` clause, so that S3's library is loaded only once something has gone wrong."""
    from boto3.exceptions import Boto3Error
    from botocore.exceptions import BotoCoreError, ClientError

    return OSError, Boto3Error, BotoCoreError, ClientError, *others
