"""Deleting the files that no row needs."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.files.storage import default_storage

from chat.models import Litter
from chat.upkeep.storage import runs


@contextmanager
def files_held(*, wait: bool = True) -> Iterator[None]:
    """No other job writes or deletes a file meanwhile."""
    with runs.lock("files", wait=wait):
        _clear_litter()  # of a job that was killed
        yield
        _clear_litter()


def _clear_litter() -> None:
    for litter in Litter.objects.all():
        default_storage.delete(litter.name)
        litter.delete()
