"""Where files are kept, and how long history is."""

from chat.files.places import storage_options

from .environment import STILLHERE_HOME, env

MEDIA_ROOT = STILLHERE_HOME / "uploads"
STORAGES = {
    "default": storage_options(env.str("STILLHERE_STORAGE", "")),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}

STILLHERE_KEEP_CHECKPOINTS = env.int("STILLHERE_KEEP_CHECKPOINTS", 20)
STILLHERE_PRUNE_DAYS = env.int("STILLHERE_PRUNE_DAYS", 30)
STILLHERE_ARCHIVE_DAYS = env.int("STILLHERE_ARCHIVE_DAYS", 90)
