import pytest
from django.db import connection

from chat.upkeep.storage.tables import CHECKPOINT_TABLES

EVERYTHING_IS_OLD = {"STILLHERE_KEEP_CHECKPOINTS": 1, "STILLHERE_PRUNE_DAYS": 0, "STILLHERE_ARCHIVE_DAYS": 0}


@pytest.fixture(autouse=True)
def everything_is_old(orders, settings, tmp_path):
    with connection.cursor() as cursor:
        cursor.execute(f"TRUNCATE store, {', '.join(CHECKPOINT_TABLES)}")
    for name, value in EVERYTHING_IS_OLD.items():
        setattr(settings, name, value)
    settings.MEDIA_ROOT = tmp_path / "uploads"
