"""Whether an operator who may answer customers has the console open."""

from contextlib import suppress

from redis import RedisError

from chat import presence


def team_is_online() -> bool:
    with suppress(RedisError):
        return bool(presence.hosts("operator"))
    return False
