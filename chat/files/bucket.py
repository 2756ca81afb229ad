import os
from typing import Any

from botocore.config import Config
from botocore.exceptions import ClientError
from storages.backends.s3 import S3Storage


class Bucket(S3Storage):
    """S3, where a policy needs to allow only getting, putting and deleting objects."""

    def __init__(self, **options: Any) -> None:
        # botocore reads only AWS_DEFAULT_REGION, though AWS's own platforms and other tools set AWS_REGION.
        region = os.environ.get("AWS_DEFAULT_REGION") or os.environ.get("AWS_REGION") or None
        # Its own patience, five tries of a minute each, would hold a customer's request for as long.
        patience = Config(connect_timeout=5, read_timeout=20, retries={"total_max_attempts": 3})
        super().__init__(region_name=region, client_config=patience, **options)

    def exists(self, name: str) -> bool:
        try:
            self.open(name).close()
        except FileNotFoundError:
            return False
        return True

    def _open(self, name: str, mode: str = "rb") -> Any:
        try:
            return super()._open(name, mode)
        except ClientError as error:
            # Without s3:ListBucket, S3 does not admit that a file is missing.
            if error.response["ResponseMetadata"]["HTTPStatusCode"] == 403:
                raise FileNotFoundError(f"{name} is missing, or may not be read") from None
            raise
