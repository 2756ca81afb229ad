import os
from pathlib import Path

import environ

env = environ.Env()

STILLHERE_HOME = Path(os.environ.get("STILLHERE_HOME", Path.home() / ".stillhere"))
STILLHERE_CACHE = Path(os.environ.get("STILLHERE_CACHE", Path.home() / ".cache" / "stillhere"))
# The folder that holds templates/, static/ and locale/.
ASSETS = Path(__file__).resolve().parents[2]

SECRET_KEY = env.str("STILLHERE_SECRET_KEY")
STILLHERE_KEYS: list[str] = env.list("STILLHERE_KEYS")
DATABASE_URL: str = env.str("DATABASE_URL")
REDIS_URL: str = env.str("REDIS_URL")
