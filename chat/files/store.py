"""Encrypted files that rows name. A file and a row cannot commit together, so a file is litter until then.

It is listed as litter before it is written. The transaction that names it takes it off the list, and one
that lets it go puts it back. So wherever a job is killed, no file is lost and none is left for ever.
"""

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from chat.encryption import Unreadable, key_ring
from chat.files.places import file_errors
from chat.models import Litter


def write(name: str, content: bytes) -> None:
    discard(name)
    default_storage.save(name, ContentFile(key_ring().seal(content)))
    if read(name) != content:
        raise Unreadable(f"The file {name} does not read back as it was written.")


def read(name: str) -> bytes:
    try:
        with default_storage.open(name) as file:
            return key_ring().open(file.read())
    except file_errors(Unreadable) as error:
        raise Unreadable(f"Cannot read the file {name}: {getattr(error, 'strerror', '') or error}.") from None


def keep(name: str) -> None:
    Litter.objects.filter(name=name).delete()


def discard(*names: str) -> None:
    Litter.objects.bulk_create([Litter(name) for name in names if name], ignore_conflicts=True)
