"""Where settings come from: the environment, then a .env file, then what the home holds."""

import os
import secrets
from pathlib import Path
from urllib.parse import quote

from config.home import Home, cache_path, home_path, new_key
from config.local import record

from .formats import CheckedEnv

env = CheckedEnv()
# Some editors put a byte-order mark before the first name.
env.read_env(os.environ.get("STILLHERE_ENV_FILE") or ".env", encoding="utf-8-sig")

STILLHERE_HOME = home_path()
STILLHERE_CACHE = cache_path()

# The folder that holds templates/, static/ and locale/. A wheel has them inside this package.
_package = Path(__file__).resolve().parents[1]
ASSETS = _package / "assets" if (_package / "assets").is_dir() else _package.parent


_home = Home(STILLHERE_HOME)
SECRET_KEY: str = env.str("STILLHERE_SECRET_KEY", "") or _home.secret_made_once(
    "secret-key", lambda: secrets.token_urlsafe(48)
)
# The first key encrypts, and any of them decrypts.
STILLHERE_KEYS: list[str] = env.list("STILLHERE_KEYS", default=[]) or (
    _home.secret_made_once("keys", new_key).replace(",", " ").split()
)
STILLHERE_KEY_FILE = None if env.str("STILLHERE_KEYS", "") else STILLHERE_HOME / "secrets" / "keys"

# With no `up` running there are no servers, yet commands that need none still load these settings.
_no_socket = quote(str(STILLHERE_HOME / "run" / "nothing"))
_servers = record.running(_home) or {
    "database_url": f"postgres:///none?host={_no_socket}",
    "redis_url": f"unix://{_no_socket}",
}
DATABASE_URL: str = env.str("DATABASE_URL", _servers["database_url"])
REDIS_URL: str = env.str("REDIS_URL", _servers["redis_url"])
