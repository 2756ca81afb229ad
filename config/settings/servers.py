"""PostgreSQL."""

from .environment import DATABASE_URL, env

# Turns that one worker runs at once. Each holds one PostgreSQL connection while it runs.
STILLHERE_WORKER_THREADS = env.int("STILLHERE_WORKER_THREADS", 20)

DATABASES = {"default": {**env.db_url_config(DATABASE_URL), "CONN_HEALTH_CHECKS": True}}
DATABASES["default"]["OPTIONS"] = {
    "connect_timeout": 5,
    "prepare_threshold": 5,  # for `chat.models.sql`. The ORM prepares nothing either way
    **DATABASES["default"].get("OPTIONS", {}),
    # Without a short `reconnect_timeout`, the pool's back-off outlasts an outage.
    "pool": {"min_size": 1, "max_size": 8, "timeout": 5, "max_idle": 60, "reconnect_timeout": 5},
}
IDLE_IN_TRANSACTION = "8s"  # see `config.database`
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
