from config import moved  # noqa: F401
